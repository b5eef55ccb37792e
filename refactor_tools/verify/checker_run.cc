#include "verify/checker_run.h"

#include <chrono>
#include <cmath>

#include "base/files.h"
#include "base/json_file.h"
#include "base/machine.h"
#include "base/processes.h"
#include "base/quoting.h"
#include "base/runtime_paths.h"
#include "llvm/ADT/StringExtras.h"
#include "verify/original_lines.h"

namespace fluid2phi {

namespace {

LineCoverage ReadCoverage(const ManifestOperator& op, const CheckedBuild& build,
                          const fs::path& counts) {
  LineCoverage coverage;
  try {
    AddOriginalLines(ReadLineCounts(counts / "original",
                                    build.originals.at(&op).path.parent_path(),
                                    [](StringRef /*object*/) { return true; }),
                     &coverage);
    if (build.counted)
      AddEditedLines(*build.counted, op, counts / "port", &coverage);
  } catch (const CannotRun& error) {
    coverage.error = error.what();
  }
  return coverage;
}

// To the facts of the operator and of its forward operators. They count several
// times, so that they are drawn more often than the source's other literals.
void AddHints(const std::set<std::string>& literals, json::Object* facts) {
  constexpr int kWeight = 3;
  for (const StringRef literal : literals) {
    const double number = std::strtod(literal.str().c_str(), nullptr);
    const bool is_text = literal.front() == '"';
    json::Array* list = facts->getArray(is_text ? "strings" : "numbers");
    for (int i = 0; i < kWeight && list != nullptr && std::isfinite(number);
         ++i)
      list->push_back(is_text ? json::Value(ValidUtf8(literal.trim('"')))
                              : json::Value(number));
  }
  if (json::Object* forward = facts->getObject("forward"))
    AddHints(literals, forward);
}

// The checker leaves its result in `folder`, unless it fails.
void StartChecker(json::Object request, Backend backend,
                  const CheckOptions& options, const fs::path& folder) {
  constexpr int kBadInput = 3;
  WriteFile(folder / "request", Pretty(std::move(request)));
  std::vector<std::string> command = {kCheckerExecutable, folder / "request",
                                      folder / "result"};
  if (backend == Backend::kGpu && !options.emulates_gpu) {
    command = {"sh",   kCheckScript,    kCheckerExecutable,
               folder, NameOf(backend), GpuSanitizer()};
  }
  const int status = RunProcess(command, folder / "log", 0);
  if (status == 0) return;
  const std::string reason = StringRef(ReadFile(folder / "log")).trim().str();
  if (status == kBadInput) throw CannotRun(reason);
  if (!options.replay.empty())
    throw CannotRun("cannot replay " + options.replay + ": " + reason);
  fs::remove(folder / "result");
}

bool IsWorthASecondSearch(const CheckerResult& first) {
  return !first.is_mismatch() && (first.coverage.LacksEditedLines() ||
                                  (first.coverage.LacksOriginalLines() &&
                                   TextsIn(first.verdict, "lacking").empty()));
}

}  // namespace

json::Object CheckRequest(const ManifestOperator& op, Backend backend,
                          const CheckedBuild& build, const UserInputs& inputs,
                          const CheckOptions& options,
                          const fs::path& scratch) {
  constexpr int kRequestVersion = 2;
  // Through links, whose names JSON can hold whatever the folder is called.
  const fs::path& original = build.originals.at(&op).path;
  const fs::path& port = build.port.path;
  fs::create_directory_symlink(original.parent_path(), scratch / "build");
  // An original with redzones is built apart.
  const bool is_apart = port.parent_path() != original.parent_path();
  const fs::path ports_folder = scratch / (is_apart ? "port_build" : "build");
  if (is_apart) fs::create_directory_symlink(port.parent_path(), ports_folder);
  json::Object request{
      {"version", kRequestVersion},
      {"operator", json::Object(op.facts)},
      {"any_lod_level", op.facts.getBoolean("sets_lod_level").value_or(false)},
      {"shape_in_kernel",
       op.facts.getBoolean("shape_in_kernel").value_or(false)},
      {"backend", NameOf(backend)},
      {"emulated", options.IsEmulated(backend)},
      {"original_library", (scratch / "build" / original.filename()).string()},
      {"port_library", (ports_folder / port.filename()).string()},
      {"counts_folder", (scratch / "counts").string()},
      {"counts_port", build.counted.has_value()},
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
  if (const auto known = build.mismatches.find(&op);
      known != build.mismatches.end())
    request["known_mismatch"] = known->second;
  if (!options.export_folder.empty())
    request["export"] = (scratch / "export").string();
  if (!options.replay.empty()) {
    fs::create_symlink(fs::absolute(options.replay), scratch / "replay");
    request["replay"] = (scratch / "replay").string();
  }
  return request;
}

CheckerResult ReadCheck(const ManifestOperator& op, const CheckedBuild& build,
                        const CheckOptions& options, const fs::path& folder) {
  if (!fs::exists(folder / "result")) {
    const std::string log = fs::exists(folder / "log")
                                ? ReadFile(folder / "log")
                                : "it was not started";
    return {json::Object{
        {"lacking", json::Array{"a checker run that ends; it failed: " +
                                ValidUtf8(StringRef(log).trim().str())}}}};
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
  if (options.replay.empty() && !result.is_mismatch())
    result.coverage = ReadCoverage(op, build, folder / "counts");
  return result;
}

CheckerResult RunChecker(const ManifestOperator& op, Backend backend,
                         const CheckedBuild& build, const UserInputs& inputs,
                         const CheckOptions& options) {
  constexpr int kThoroughCases = 2000;
  const auto start = std::chrono::steady_clock::now();
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  StartChecker(CheckRequest(op, backend, build, inputs, options, folder),
               backend, options, folder);
  CheckerResult result = ReadCheck(op, build, options, folder);
  if (IsWorthASecondSearch(result)) {
    const fs::path again = folder / "again";
    fs::create_directory(again);
    // gcov adds the new counts to those that are there.
    fs::create_directory_symlink(folder / "counts", again / "counts");
    json::Object request =
        CheckRequest(op, backend, build, inputs, options, again);
    request.erase("export");
    request["thorough"] = true;
    request["seed"] = options.seed + 1;
    request["cases"] = std::max(options.cases, kThoroughCases);
    AddHints(result.coverage.literals, request.getObject("operator"));
    StartChecker(std::move(request), backend, options, again);
    CheckerResult second = ReadCheck(op, build, options, again);
    if (second.is_mismatch()) {
      result = std::move(second);
    } else if (!second.coverage.original.empty()) {
      result.coverage = std::move(second.coverage);
      result.verdict["tolerance"] =
          std::max(result.verdict.getNumber("tolerance").value_or(0),
                   second.verdict.getNumber("tolerance").value_or(0));
    }
  }
  const std::chrono::duration<double> taken =
      std::chrono::steady_clock::now() - start;
  result.verdict["seconds"] = std::round(taken.count() * 100) / 100;
  return result;
}

}  // namespace fluid2phi
