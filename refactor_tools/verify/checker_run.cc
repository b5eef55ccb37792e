#include "verify/checker_run.h"

#include <chrono>
#include <cmath>

#include "command/machine.h"
#include "command/processes.h"
#include "runtime_paths.h"
#include "text/files.h"
#include "text/json_file.h"
#include "text/quoting.h"

namespace fluid2phi {

namespace fs = std::filesystem;
namespace json = llvm::json;

json::Object CheckRequest(const ManifestOperator& op, Backend backend,
                          const DualBuild& build, const UserInputs& inputs,
                          const Options& options, const fs::path& scratch) {
  constexpr int kRequestVersion = 2;
  // Through links, whose names JSON can hold whatever the folder is called.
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
  return request;
}

CheckerResult ReadCheck(const ManifestOperator& op, const DualBuild& build,
                        const Options& options, const fs::path& folder) {
  if (!fs::exists(folder / "result")) {
    const std::string log = fs::exists(folder / "log")
                                ? ReadFile(folder / "log")
                                : "it was not started";
    return {json::Object{
        {"lacking",
         json::Array{"a checker run that ends; it failed: " +
                     ValidUtf8(llvm::StringRef(log).trim().str())}}}};
  }
  CheckerResult result{ReadJsonObject(folder / "result")};
  if (result.verdict.getArray("lacking") == nullptr)
    throw CannotRun((folder / "result").string() +
                    " is not a checker's result");
  if (fs::exists(folder / "export"))
    result.exported = ReadFile(folder / "export");
  json::Object* ran = result.verdict.getObject("ran");
  if (ran == nullptr) return result;
  const fs::path& original = build.originals.at(&op).path;
  (*ran)["original"] = ValidUtf8(original.string());
  (*ran)["port"] = ValidUtf8(build.port.path.string());
  if (build.in_paddle) (*ran)["paddle"] = build.in_paddle->version;
  if (fs::exists(folder / "screened")) (*ran)["screened"] = true;
  try {
    if (options.replay.empty())
      result.coverage =
          ReadLineCoverage(folder / "counts", original.parent_path());
  } catch (const CannotRun& error) {
    result.coverage_error = error.what();
  }
  return result;
}

CheckerResult RunChecker(const ManifestOperator& op, Backend backend,
                         const DualBuild& build, const UserInputs& inputs,
                         const Options& options) {
  constexpr int kBadInput = 3;
  const auto start = std::chrono::steady_clock::now();
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  WriteFile(folder / "request",
            Pretty(CheckRequest(op, backend, build, inputs, options, folder)));
  std::vector<std::string> command = {CheckerExecutable(), folder / "request",
                                      folder / "result"};
  if (backend == Backend::kGpu) {
    command = {"sh",   kCheckScript,         CheckerExecutable(),
               folder, BackendName(backend), GpuSanitizer()};
  }
  if (const int status = RunProcess(command, folder / "log", 0); status != 0) {
    const std::string reason =
        llvm::StringRef(ReadFile(folder / "log")).trim().str();
    if (status == kBadInput) throw CannotRun(reason);
    if (!options.replay.empty())
      throw CannotRun("cannot replay " + options.replay + ": " + reason);
    fs::remove(folder / "result");
  }
  CheckerResult result = ReadCheck(op, build, options, folder);
  const std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  result.verdict["seconds"] = std::round(taken.count() * 100) / 100;
  return result;
}

}  // namespace fluid2phi
