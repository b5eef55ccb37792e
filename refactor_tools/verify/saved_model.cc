#include "verify/saved_model.h"

#include "base/files.h"
#include "base/json_file.h"
#include "base/processes.h"
#include "base/runtime_paths.h"
#include "verify/package_build.h"

namespace fluid2phi {
namespace {

constexpr char kConvert[] =
    "import importlib, sys\n"
    "site, package, model, prefix = sys.argv[1:]\n"
    "sys.path.insert(0, site)\n"
    "importlib.import_module(package + '.models').convert(model, prefix)\n";

std::string LastLine(const fs::path& log) {
  const std::string text = ReadFile(log);
  const StringRef lines = StringRef(text).trim();
  return lines.substr(lines.rfind('\n') + 1).str();
}

}  // namespace

SavedModel::SavedModel(std::string path, const std::string& python)
    : path_(std::move(path)),
      paddle_(RequirePaddle(python, "--model is read by")) {
  const ScratchFolder scratch;
  const fs::path file = scratch.path() / "answer";
  if (RunProcess({paddle_.python, "-B",
                  kPaddlePackageDir + "/python/_saved_model.py", path_, file},
                 scratch.path() / "log", 0) != 0)
    throw CannotRun(
        StrCat("--model: Paddle failed on ", path_,
               ", which may be damaged: ", LastLine(scratch.path() / "log")));
  const json::Object answer = ReadJsonObject(file);
  if (const std::string error = TextIn(answer, "error"); !error.empty())
    throw CannotRun("--model: " + error);
  for (const auto& [name, uses] : *answer.getObject("uses"))
    operators_.push_back(
        {name.str(), static_cast<uint32_t>(uses.getAsInteger().value_or(0)),
         TextIn(*answer.getObject("lacking"), name.str().c_str())});
  llvm::sort(operators_);
}

std::vector<std::string> SavedModel::Lacking() const {
  std::vector<std::string> names;
  for (const ModelOperator& op : operators_) {
    if (!op.why_lacking.empty()) names.push_back(op.name);
  }
  return names;
}

bool SavedModel::AddTo(Report* report) const {
  report->model_operators = operators_;
  bool is_complete = true;
  for (const auto& [name, uses, why_lacking] : operators_) {
    if (why_lacking.empty()) continue;
    const std::string message = StrCat(
        "the model uses it ", uses == 1 ? "once" : StrCat(uses, " times"),
        ", and Paddle ", paddle_.version, " ", why_lacking);
    if (const OperatorResult* op = report->Find(name)) {
      report->AddFor(*op, Severity::kNote, Diag::kModelNeeds,
                     message + "; this is its source");
      is_complete &= op->status() != Status::kRefused;
      continue;
    }
    const std::string file = fs::absolute(path_).lexically_normal();
    report->operators.push_back({name, file});
    report->Add({Severity::kError, Diag::kModelNeeds, file, 0, 0,
                 message + "; none of the given paths has its source", name});
    is_complete = false;
  }
  return is_complete;
}

fs::path SavedModel::Convert(const fs::path& folder, const Manifest& manifest,
                             unsigned jobs, Report* report) const {
  const Library built =
      BuildWholePackage(fs::canonical(folder), manifest, paddle_, jobs);
  if (!built.error.empty()) {
    report->Add(
        {Severity::kError, Diag::kBuildFailed, built.log, 0, 0, built.error});
    return {};
  }
  fs::path prefix = folder / kModelFolder / "model";
  const fs::path log = built.log.parent_path() / "convert.log";
  if (RunProcess({paddle_.python, "-B", "-c", kConvert,
                  built.path.parent_path().parent_path(), manifest.package,
                  path_, prefix},
                 log, 0) == 0)
    return prefix;
  report->Add({Severity::kError, Diag::kModelNeeds, log, 0, 0,
               "the model was not converted: " + LastLine(log)});
  return {};
}

}  // namespace fluid2phi
