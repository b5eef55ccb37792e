#include "verify/checker_run.h"

#include <chrono>
#include <cmath>

#include "command/processes.h"
#include "runtime_paths.h"
#include "text/files.h"
#include "text/json_file.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

CheckerResult AskChecker(const ManifestOperator& op, Backend backend,
                         const DualBuild& build, const UserInputs& inputs,
                         const Options& options) {
  namespace fs = std::filesystem;
  namespace json = llvm::json;
  constexpr int kRequestVersion = 2;
  constexpr int kBadInput = 3;

  // Through links, whose names JSON can hold whatever the folder is called.
  const ScratchFolder scratch_folder;
  const fs::path& scratch = scratch_folder.path();
  const fs::path& original = build.originals.at(&op).path;
  const fs::path& port = build.port.path;
  fs::create_directory_symlink(original.parent_path(), scratch / "build");
  json::Object request{
      {"version", kRequestVersion},
      {"operator", json::Object(op.facts)},
      {"any_lod_level", op.facts.getBoolean("sets_lod_level").value_or(false)},
      {"shape_in_kernel",
       op.facts.getBoolean("shape_in_kernel").value_or(false)},
      {"backend", BackendName(backend)},
      {"original_library", (scratch / "build" / original.filename()).string()},
      {"port_library", (scratch / "build" / port.filename()).string()},
      {"counts_folder", (scratch / "counts").string()},
      {"inputs", inputs.For(op, backend, scratch)},
      {"seed", options.seed},
      {"cases", options.cases}};
  if (build.in_paddle) {
    fs::create_directory_symlink(port.parent_path().parent_path(),
                                 scratch / "site");
    fs::create_symlink(kPaddleServer, scratch / "serve.py");
    request["in_paddle"] = json::Array{
        ValidUtf8(build.in_paddle->python), "-B",
        (scratch / "serve.py").string(),
        (scratch / "site" / port.parent_path().filename()).string()};
  }
  if (!options.export_folder.empty())
    request["export"] = (scratch / "export").string();
  if (!options.replay.empty()) {
    fs::create_symlink(fs::absolute(options.replay), scratch / "replay");
    request["replay"] = (scratch / "replay").string();
  }
  WriteFile(scratch / "request", Pretty(std::move(request)));

  const int status =
      RunProcess({OwnExecutable().parent_path() / "fluid2phi-check",
                  scratch / "request", scratch / "result"},
                 scratch / "log", 0);
  if (status != 0) {
    const std::string reason =
        llvm::StringRef(ReadFile(scratch / "log")).trim().str();
    if (status == kBadInput) throw CannotRun(reason);
    if (!options.replay.empty())
      throw CannotRun("cannot replay " + options.replay + ": " + reason);
    return {json::Object{
        {"lacking", json::Array{"a checker run that ends; it failed: " +
                                ValidUtf8(reason)}}}};
  }
  CheckerResult result{ReadJsonObject(scratch / "result")};
  if (fs::exists(scratch / "export"))
    result.exported = ReadFile(scratch / "export");
  json::Object* ran = result.verdict.getObject("ran");
  if (ran == nullptr) return result;
  (*ran)["original"] = ValidUtf8(original.string());
  (*ran)["port"] = ValidUtf8(port.string());
  if (build.in_paddle) (*ran)["paddle"] = build.in_paddle->version;
  try {
    if (options.replay.empty())
      result.coverage =
          ReadLineCoverage(scratch / "counts", original.parent_path());
  } catch (const CannotRun& error) {
    result.coverage_error = error.what();
  }
  return result;
}

}  // namespace

CheckerResult RunChecker(const ManifestOperator& op, Backend backend,
                         const DualBuild& build, const UserInputs& inputs,
                         const Options& options) {
  const auto start = std::chrono::steady_clock::now();
  CheckerResult result = AskChecker(op, backend, build, inputs, options);
  const std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  result.verdict["seconds"] = std::round(taken.count() * 100) / 100;
  return result;
}

}  // namespace fluid2phi
