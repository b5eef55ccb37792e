#include "verify/line_coverage.h"

#include <cmath>
#include <optional>

#include "absl/strings/str_cat.h"
#include "command/processes.h"
#include "formats/report_reader.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "text/files.h"
#include "text/quoting.h"
#include "verify/working_lines.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;

// What gcov says of one source file, over all instantiations.
struct CountedFile {
  std::map<uint32_t, bool> reached;
  // The functions that ran, by their first line: their mangled names.
  std::multimap<uint32_t, std::string> functions;
  // Those that the instantiations which ran have code for. Empty if unknown.
  std::set<uint32_t> own_lines;
};
using CountedFiles = std::map<std::string, CountedFile>;

// Lines are "COUNT:NUMBER:text", and "function NAME called N ..." stands before
// a function's first.
CountedFiles ParseGcov(const std::string& text, const fs::path& build) {
  CountedFiles files;
  CountedFile* file = nullptr;
  std::vector<std::string> starting;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front("function ")) {
      if (!line.contains(" called 0 "))
        starting.push_back(line.split(' ').first.str());
      continue;
    }
    const auto [count, rest] = line.ltrim().split(':');
    auto [number_text, source] = rest.ltrim().split(':');
    uint32_t number = 0;
    if (number_text.getAsInteger(10, number)) continue;
    if (number == 0 && source.consume_front("Source:")) {
      std::error_code missing;
      const fs::path path = fs::canonical(build / source.str(), missing);
      file = missing ? nullptr : &files[path.string()];
    }
    if (file == nullptr || number == 0) continue;
    for (std::string& name : std::exchange(starting, {}))
      file->functions.emplace(number, std::move(name));
    // "=====" is code that only an exception reaches.
    if (count != "-" && count != "=====")
      file->reached[number] |= count != "#####";
  }
  return files;
}

// The text adds up all instantiations of a template, also those that serve
// other operators. A line that only they have code for is not this kernel's.
void KeepOwnInstantiations(const llvm::json::Value& file,
                           std::set<uint32_t>* own_lines) {
  std::set<int64_t> starts_that_ran;
  for (const llvm::json::Value& function : ListMember(file, "functions")) {
    if (NumberMember(function, "execution_count") > 0)
      starts_that_ran.insert(NumberMember(function, "start_line"));
  }
  std::set<std::string> others;
  for (const llvm::json::Value& function : ListMember(file, "functions")) {
    if (NumberMember(function, "execution_count") == 0 &&
        starts_that_ran.count(NumberMember(function, "start_line")) > 0)
      others.insert(TextMember(function, "name"));
  }
  for (const llvm::json::Value& line : ListMember(file, "lines")) {
    if (others.count(TextMember(line, "function_name")) == 0)
      own_lines->insert(NumberMember(line, "line_number"));
  }
}

// GCC's text leaves out the instantiations of a file's last template.
void AddFunctionsFromJson(const std::string& text, const fs::path& build,
                          CountedFiles* files) {
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const auto unit =
        llvm::expectedToOptional(llvm::json::parse(ValidUtf8(line)));
    if (!unit) continue;
    for (const llvm::json::Value& file : ListMember(*unit, "files")) {
      std::error_code missing;
      const fs::path path =
          fs::canonical(build / std::string(TextMember(file, "file")), missing);
      if (!missing) KeepOwnInstantiations(file, &(*files)[path].own_lines);
      for (const llvm::json::Value& function : ListMember(file, "functions")) {
        if (!missing && Member(function, "execution_count").getAsInteger() > 0)
          (*files)[path].functions.emplace(
              Member(function, "start_line").getAsInteger().value_or(0),
              TextMember(function, "name"));
      }
    }
  }
}

CountedFiles RunGcov(const fs::path& counts, const fs::path& build) {
  std::vector<std::string> command = {"env", "-C", build};
  const std::string reader = ReadFile(build / "gcov_command");
  if (reader.empty())
    throw CannotRun("the compiler's gcov or coverage library is not installed");
  for (const llvm::StringRef word : llvm::split(reader, ';'))
    command.push_back(word.str());
  llvm::append_values(command, "--stdout", "--branch-probabilities");
  std::vector<fs::path> data;
  std::error_code none;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(counts, none)) {
    if (entry.path().extension() == ".gcda") data.push_back(entry.path());
  }
  if (data.empty()) return {};
  for (const fs::path& file : data) {
    // gcov looks for the compiler's notes beside the counts.
    const fs::path notes = fs::path(file).replace_extension(".gcno");
    fs::create_symlink("/" / notes.lexically_relative(counts), notes);
    command.push_back(file);
  }
  const fs::path log = counts / "gcov.log";
  if (RunProcess(command, log, 0) != 0)
    throw CannotRun("gcov failed: " +
                    ValidUtf8(llvm::StringRef(ReadFile(log)).take_front(200)));
  CountedFiles files = ParseGcov(ReadFile(log), build);
  command.emplace_back("--json-format");
  if (RunProcess(command, log, 0) == 0)
    AddFunctionsFromJson(ReadFile(log), build, &files);
  return files;
}

// A member `name` whose one parameter is the context.
bool IsKernelEntry(llvm::StringRef mangled, llvm::StringRef name) {
  return !mangled.starts_with("_ZZ") &&
         mangled.ends_with("16ExecutionContextE") && mangled.contains(name);
}

bool RunsAtLoad(llvm::StringRef mangled) {
  return mangled.ends_with("4MakeEv") || mangled.starts_with("_ZZ") ||
         mangled.contains("_GLOBAL__sub") ||
         mangled.contains("static_initialization");
}

}  // namespace

LineCoverage ReadLineCoverage(const fs::path& counts, const fs::path& build) {
  const CountedFiles files = RunGcov(counts, build);
  // A kernel that is registered as a functor has no Compute.
  const bool has_compute = llvm::any_of(files, [](const auto& file) {
    return llvm::any_of(file.second.functions, [](const auto& function) {
      return IsKernelEntry(function.second, "7ComputeE");
    });
  });
  LineCoverage coverage;
  for (const auto& [path, file] : files) {
    if (file.functions.empty()) continue;
    const SourceText text(ReadFile(path));
    std::set<std::pair<uint32_t, bool>> starts;
    for (const auto& [line, name] : file.functions) {
      if (!RunsAtLoad(name))
        starts.emplace(
            line, IsKernelEntry(name, has_compute ? "7ComputeE" : "clERK"));
    }
    for (const auto& [start, is_kernel] : starts) {
      for (const uint32_t line : WorkingLines(text, start)) {
        if (!file.own_lines.empty() && file.own_lines.count(line) == 0)
          continue;
        if (const auto counted = file.reached.find(line);
            counted != file.reached.end())
          (is_kernel ? coverage.kernel : coverage.helpers)[{path, line}] =
              counted->second;
      }
    }
  }
  for (const auto& line : coverage.kernel) coverage.helpers.erase(line.first);
  return coverage;
}

size_t CountReached(const ReachedLines& lines) {
  return llvm::count_if(lines, [](const auto& line) { return line.second; });
}

llvm::json::Object LinesToJson(const ReachedLines& lines) {
  llvm::json::Array missed;
  for (const auto& [place, reached] : lines) {
    if (!reached)
      missed.push_back(llvm::json::Object{{"file", ValidUtf8(place.first)},
                                          {"line", place.second}});
  }
  const double share = lines.empty()
                           ? 0
                           : static_cast<double>(CountReached(lines)) /
                                 static_cast<double>(lines.size());
  return llvm::json::Object{{"share", share},
                            {"reached", CountReached(lines)},
                            {"total", lines.size()},
                            {"missed", std::move(missed)}};
}

std::string MissedLinesText(const ReachedLines& lines) {
  std::string text;
  std::string file;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->second) continue;
    const auto& [path, first] = line->first;
    while (std::next(line) != lines.end() && !std::next(line)->second &&
           std::next(line)->first.first == path)
      ++line;
    absl::StrAppend(&text, text.empty() ? "" : ", ",
                    std::exchange(file, path) == path
                        ? ""
                        : fs::path(path).filename().string() + ":",
                    first);
    if (line->first.second != first)
      absl::StrAppend(&text, "-", line->first.second);
  }
  return text;
}

}  // namespace fluid2phi
