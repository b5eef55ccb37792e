#include "verify/op_tests.h"

#include <set>

#include "base/json_file.h"
#include "base/machine.h"
#include "base/processes.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/StringExtras.h"

namespace fluid2phi {
namespace {

std::set<std::string> WordsOfImports(const fs::path& file) {
  const std::string text = ReadFile(file);
  std::set<std::string> words;
  for (StringRef line : llvm::split(text, '\n')) {
    line.consume_front("\xEF\xBB\xBF");
    line = line.ltrim();
    if (!line.starts_with("from ") && !line.starts_with("import ")) continue;
    llvm::SmallVector<StringRef> parts;
    llvm::SplitString(line, parts, " \t\r.,()");
    words.insert(parts.begin(), parts.end());
  }
  return words;
}

std::string PythonWithNumpy(const std::string& python) {
  constexpr unsigned kSeconds = 60;
  const ScratchFolder scratch;
  for (const std::string& each :
       python.empty() ? PythonsToTry() : std::vector{python}) {
    std::string program = FindProgram(each);
    if (!program.empty() &&
        RunProcess({program, "-c",
                    "import numpy, sys; assert sys.version_info >= (3, 10)"},
                   scratch.path() / "log", kSeconds) == 0)
      return program;
  }
  throw CannotRun(
      "OpTests need Python 3.10 or later with NumPy: pip install numpy, or "
      "name such a Python with --python");
}

std::string FirstForwardOf(const ManifestOperator& op) {
  const json::Object* facts = &op.facts;
  while (facts->getObject("forward") != nullptr)
    facts = facts->getObject("forward");
  return TextIn(*facts, "name");
}

}  // namespace

std::vector<fs::path> FindOpTests(const fs::path& folder) {
  std::map<fs::path, std::set<std::string>> others;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied)) {
    if (entry.path().extension() == ".py" && entry.is_regular_file() &&
        StringRef(entry.path().filename().native()).starts_with("test_"))
      others[entry.path()] = WordsOfImports(entry.path());
  }
  std::vector<fs::path> found;
  for (std::vector<std::string> modules = {"op_test"}; !modules.empty();) {
    const std::string module = std::move(modules.back());
    modules.pop_back();
    for (auto& [path, imports] : others) {
      if (imports.count(module) == 0) continue;
      imports.clear();
      found.push_back(path);
      modules.push_back(path.stem());
    }
  }
  llvm::sort(found);
  return found;
}

void OpTests::Add(const fs::path& file, bool is_named) {
  const fs::path path = fs::canonical(file);
  if (llvm::none_of(files_,
                    [&path](const File& each) { return each.path == path; }))
    files_.push_back({path, is_named});
}

fs::path OpTests::RecordingOf(size_t file) const {
  return recordings_ ? recordings_->path() / StrCat(file) : fs::path();
}

void OpTests::Record(const Manifest& manifest, const Operators& wanted,
                     Backend backend, const std::string& python, unsigned jobs,
                     Report* report) {
  constexpr unsigned kSecondsPerFile = 600;
  if (files_.empty()) return;
  const std::string program = PythonWithNumpy(python);
  json::Array all_names;
  json::Array wanted_names;
  gradients_.clear();
  for (const ManifestOperator& op : manifest.operators) {
    all_names.push_back(TextIn(op.facts, "name"));
    if (const json::Object* forward = op.facts.getObject("forward"))
      gradients_[TextIn(*forward, "name")].push_back(TextIn(op.facts, "name"));
  }
  for (const ManifestOperator* op : wanted)
    wanted_names.push_back(FirstForwardOf(*op));
  const fs::path operators = recordings_.emplace().path() / "operators.json";
  WriteFile(operators,
            Pretty(json::Object{{"all", std::move(all_names)},
                                {"wanted", std::move(wanted_names)}}));

  std::vector<json::Object> summaries(files_.size());
  RunInParallel("tests", files_.size(), jobs, [&](size_t index) {
    const fs::path folder = RecordingOf(index);
    fs::create_directory(folder);
    RunProcess({program, "-B", kTestRecorder, files_[index].path,
                NameOf(backend), operators, folder},
               folder / "log", kSecondsPerFile);
    summaries[index] =
        fs::exists(folder / "summary.json")
            ? ReadJsonObject(folder / "summary.json")
            : json::Object{
                  {"error", StrCat("it ends Python, or takes more than ",
                                   kSecondsPerFile, " s: ",
                                   ValidUtf8(StringRef(ReadFile(folder / "log"))
                                                 .trim()
                                                 .take_back(300)
                                                 .str()))}};
    return DisplayPath(files_[index].path);
  });
  for (auto [file, summary] : llvm::zip(files_, summaries))
    ReportSummary(summary, file, report);
}

void OpTests::ReportSummary(const json::Object& summary, const File& file,
                            Report* report) {
  const auto say = [&](const std::string& note) {
    report->Add({Severity::kNote, Diag::kTestSkipped, file.path, 0, 0, note});
  };
  if (const std::string error = TextIn(summary, "error"); !error.empty()) {
    if (file.is_named)
      throw CannotRun(StrCat("--inputs ", DisplayPath(file.path),
                             " does not load: ", error));
    return say("skipped the whole file, which does not load: " + error);
  }
  const int64_t tests = summary.getInteger("tests").value_or(0);
  if (tests == 0 && file.is_named)
    throw CannotRun(
        StrCat("--inputs ", DisplayPath(file.path), " holds no test"));
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const json::Value& each : *summary.getArray("skipped"))
    by_reason[TextIn(*each.getAsObject(), "reason")].push_back(
        TextIn(*each.getAsObject(), "name"));
  for (const auto& [reason, names] : by_reason)
    say(StrCat("skipped ", names.size(), " of ", tests, " tests (", reason,
               "): ", StrJoin(names, ", ")));
}

void OpTests::AddSources(const ManifestOperator& op, const fs::path& scratch,
                         json::Array* sources) const {
  if (!recordings_) return;
  const std::string forward = FirstForwardOf(op);
  const auto gradients = gradients_.find(forward);
  for (const auto [index, file] : llvm::enumerate(files_)) {
    const fs::path folder = RecordingOf(index) / forward;
    if (!fs::exists(folder / "checks.json")) continue;
    const fs::path link = scratch / StrCat("inputs_", sources->size());
    fs::create_symlink(folder, link);
    sources->push_back(
        json::Object{{"label", ValidUtf8(file.path.string())},
                     {"op_tests", link.string()},
                     {"gradients", gradients != gradients_.end()
                                       ? json::Array(gradients->second)
                                       : json::Array()}});
  }
}

}  // namespace fluid2phi
