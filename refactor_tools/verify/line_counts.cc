#include "verify/line_counts.h"

#include <cstdlib>
#include <memory>

#include "base/files.h"
#include "base/processes.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "report/report_reader.h"

namespace fluid2phi {
namespace {

// Null if the file is gone.
CountedFile* FileNamed(const fs::path& path, LineCounts* counts) {
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (missing) return nullptr;
  CountedFile& file = counts->files[real.string()];
  // The build reaches all of the user's files through that folder, and also the
  // definitions that stand in for Paddle's library.
  file.is_users |= llvm::is_contained(path, "links") &&
                   !IsInside(real.string(), kLegacyLibraryDir);
  return &file;
}

// One line of JSON for each object file.
void ParseGcovJson(const std::string& text, const fs::path& build,
                   LineCounts* counts) {
  for (const StringRef json : llvm::split(text, '\n')) {
    const auto unit = llvm::expectedToOptional(json::parse(ValidUtf8(json)));
    if (!unit) continue;
    for (const json::Value& entry : ListMember(*unit, "files")) {
      CountedFile* file = FileNamed(build / TextMember(entry, "file"), counts);
      if (file == nullptr) continue;
      for (const json::Value& function : ListMember(entry, "functions")) {
        file->functions.push_back(
            {TextMember(function, "name"),
             static_cast<uint32_t>(NumberMember(function, "start_line")),
             NumberMember(function, "execution_count") > 0});
      }
      for (const json::Value& each : ListMember(entry, "lines")) {
        CountedLine& line = file->lines[NumberMember(each, "line_number")];
        const bool is_reached = NumberMember(each, "count") > 0;
        line.reached |= is_reached;
        line.reached_whole |=
            is_reached &&
            Member(each, "unexecuted_block").getAsBoolean() != true;
        line.functions.insert(TextMember(each, "function_name"));
      }
    }
  }
}

// llvm-cov writes no JSON. Lines are "COUNT:NUMBER:text", and "function NAME
// called N ..." stands before a function's first.
void ParseGcovText(const std::string& text, const fs::path& build,
                   LineCounts* counts) {
  CountedFile* file = nullptr;
  std::vector<CountedFunction> starting;
  Symbols current;
  CountedLine* last = nullptr;
  for (StringRef line : llvm::split(text, '\n')) {
    if (last != nullptr && line.starts_with("branch ") &&
        (line.ends_with(" taken 0%") || line.ends_with(" never executed")))
      last->reached_whole = false;
    if (line.consume_front("function ")) {
      starting.push_back(
          {line.split(' ').first.str(), 0, !line.contains(" called 0 ")});
      continue;
    }
    const auto [count, rest] = line.ltrim().split(':');
    auto [number_text, source] = rest.ltrim().split(':');
    uint32_t number = 0;
    if (number_text.getAsInteger(10, number)) continue;
    if (number == 0 && source.consume_front("Source:"))
      file = FileNamed(build / source.str(), counts);
    if (file == nullptr || number == 0) continue;
    // The function around a lambda goes on behind it.
    if (!starting.empty() &&
        !StringRef(starting.front().symbol).starts_with("_ZZ"))
      current.clear();
    for (CountedFunction& function : std::exchange(starting, {})) {
      function.line = number;
      current.insert(function.symbol);
      file->functions.push_back(std::move(function));
    }
    if (count == "-") continue;
    // "=====" is code that only an exception reaches, and none did.
    last = &file->lines[number];
    last->reached |= count != "#####" && count != "=====";
    last->reached_whole = last->reached;
    last->functions.insert(current.begin(), current.end());
  }
}

}  // namespace

bool CountedFile::HasCode(uint32_t line, const Symbols& symbols) const {
  const auto found = lines.find(line);
  return found != lines.end() &&
         llvm::any_of(found->second.functions,
                      [&symbols](const std::string& each) {
                        return each.empty() || symbols.count(each) > 0;
                      });
}

bool CountedFile::IsReached(uint32_t line) const {
  const auto found = lines.find(line);
  return found != lines.end() && found->second.reached;
}

bool CountedFile::IsReached(const Statement& statement) const {
  return std::any_of(lines.lower_bound(statement.first_line),
                     lines.upper_bound(statement.last_line),
                     [](const auto& line) { return line.second.reached; });
}

bool CountedFile::IsOnlyInlined(const Statement& head) const {
  return llvm::none_of(functions, [&head](const CountedFunction& each) {
    return head.first_line <= each.line && each.line <= head.last_line;
  });
}

LineCounts ReadLineCounts(const fs::path& counts, const fs::path& build,
                          const std::function<bool(StringRef)>& is_wanted) {
  std::vector<std::string> command = {"env", "-C", build};
  const std::string reader = ReadFile(build / "gcov_command");
  if (reader.empty())
    throw CannotRun("the compiler's gcov or coverage library is not installed");
  for (const StringRef word : llvm::split(reader, ';'))
    command.push_back(word.str());
  const bool writes_json = !StringRef(reader).contains(';');
  llvm::append_values(command, "--stdout",
                      writes_json ? "--json-format" : "--branch-probabilities");
  std::vector<fs::path> data;
  std::error_code none;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(counts, none)) {
    if (entry.path().extension() == ".gcda") data.push_back(entry.path());
  }
  LineCounts result;
  const size_t options = command.size();
  for (const fs::path& file : data) {
    fs::path built = "/" / file.lexically_relative(counts);
    if (!is_wanted(built.replace_extension(".o").string())) continue;
    result.calls.Add(built);
    // gcov looks for the compiler's notes beside the counts.
    const fs::path notes = fs::path(file).replace_extension(".gcno");
    fs::remove(notes);
    fs::create_symlink(built.replace_extension(".gcno"), notes);
    command.push_back(file);
  }
  if (command.size() == options) return result;
  const fs::path log = counts / "gcov.log";
  if (RunProcess(command, log, 0) != 0)
    throw CannotRun("gcov failed: " +
                    ValidUtf8(StringRef(ReadFile(log)).take_front(200)));
  (writes_json ? ParseGcovJson : ParseGcovText)(ReadFile(log), build, &result);
  return result;
}

Demangled::Demangled(const std::string& symbol) : name(symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return;
  const auto taken = [](char* text) -> std::string {
    const std::unique_ptr<char, void (*)(void*)> owner(text, &std::free);
    return text != nullptr ? text : "";
  };
  name = taken(demangler.getFunctionBaseName(nullptr, nullptr));
  parameters = taken(demangler.getFunctionParameters(nullptr, nullptr));
  makes_or_destroys = demangler.isCtorOrDtor();
}

}  // namespace fluid2phi
