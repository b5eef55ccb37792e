#include "command/verify.h"

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "command/dual_build.h"
#include "command/processes.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"
#include "runtime_paths.h"
#include "text/files.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;
using absl::StrCat;
using Severity = Diagnostic::Severity;

constexpr int kRequestVersion = 1;

// Empty if GPU kernels can be checked here.
std::string WhyNoGpu() {
  if (!fs::exists("/dev/nvidiactl") && !fs::exists("/dev/dxg"))
    return "no GPU here";
  return std::string(kCudaCompiler).empty() ? "fluid2phi was built without CUDA"
                                            : "";
}

json::Object ReadObject(const fs::path& file) {
  llvm::Expected<json::Value> value = json::parse(ReadFile(file));
  if (!value)
    throw CannotRun(file.string() +
                    " is not JSON: " + llvm::toString(value.takeError()));
  if (value->getAsObject() == nullptr)
    throw CannotRun(file.string() + " does not hold a JSON object");
  return std::move(*value->getAsObject());
}

bool IsOrDerivesFrom(const json::Object& facts, const std::string& name) {
  const json::Object* forward = facts.getObject("forward");
  return facts.getString("name") == name ||
         (forward != nullptr && IsOrDerivesFrom(*forward, name));
}

class Verification {
 public:
  Verification(const fs::path& folder, const Options& options, Report* report)
      : manifest_(ReadManifestFor(folder, options)),
        folder_(fs::canonical(folder)),
        options_(options),
        report_(*report) {
    if (!options.replay.empty()) {
      saved_case_ = ReadObject(options.replay);
      if (!saved_case_.getString("op"))
        throw CannotRun(options.replay + " is not a case that verify saved");
    }
    Select();
  }

  void Run() {
    const BuildLock lock(folder_);
    for (const Backend backend : {Backend::kCpu, Backend::kGpu}) {
      if (options_.replay.empty() ||
          saved_case_.getString("backend") == BackendName(backend))
        CheckOn(backend);
    }
  }

 private:
  void Select() {
    std::vector<std::string> names =
        options_.command == Options::Command::kVerify
            ? options_.operators
            : std::vector<std::string>();
    if (const auto op = saved_case_.getString("op")) names = {op->str()};
    const auto is_named = [this](const ManifestOperator& op,
                                 const std::string& name) {
      return options_.replay.empty() ? IsOrDerivesFrom(op.facts, name)
                                     : op.result.name == name;
    };
    for (const std::string& name : names) {
      if (llvm::none_of(manifest_.operators, [&](const ManifestOperator& op) {
            return is_named(op, name);
          })) {
        throw CannotRun(StrCat("--op ", name, ": the port in ",
                               DisplayPath(folder_),
                               " has no operator of that name"));
      }
    }
    for (const ManifestOperator& op : manifest_.operators) {
      if (!names.empty() && llvm::none_of(names, [&](const std::string& name) {
            return is_named(op, name);
          }))
        continue;
      selected_.push_back(&op);
      if (llvm::none_of(report_.operators, [&](const OperatorResult& each) {
            return each.name == op.result.name;
          })) {
        report_.operators.push_back(op.result);
      }
    }
  }

  BackendResult& ResultOf(const ManifestOperator& op, Backend backend) {
    const auto result =
        llvm::find_if(report_.operators, [&op](const OperatorResult& each) {
          return each.name == op.result.name;
        });
    return result->backends.at(BackendName(backend));
  }

  void Say(Severity severity, const char* id, const ManifestOperator& op,
           const std::string& message) {
    report_.Add({severity, id, op.result.file, op.result.line, 1, message,
                 op.result.name});
  }

  void CheckOn(Backend backend) {
    std::vector<const ManifestOperator*> operators;
    llvm::copy_if(selected_, std::back_inserter(operators),
                  [backend](const ManifestOperator* op) {
                    const auto found =
                        op->result.backends.find(BackendName(backend));
                    return found != op->result.backends.end() &&
                           found->second.status != status::kRefused;
                  });
    if (operators.empty()) return;
    const std::string obstacle = backend == Backend::kGpu ? WhyNoGpu() : "";
    if (!obstacle.empty()) {
      for (const ManifestOperator* op : operators) {
        ResultOf(*op, backend).remark = obstacle;
        if (op->result.backends.count("cpu") == 0 || !options_.replay.empty()) {
          Say(Severity::kError, id::kUnverified, *op,
              "its CUDA kernel was not run: " + obstacle);
        }
      }
      // Told which GPU to build for, it can still show that both sides compile.
      if (std::string(kCudaCompiler).empty() ||
          std::getenv("CUDAARCHS") == nullptr)
        return;
    }

    const DualBuild build =
        BuildBoth(folder_, manifest_, operators, backend, options_.jobs);
    llvm::erase_if(operators, [&](const ManifestOperator* op) {
      const Library& failed =
          build.port.error.empty() ? build.originals.at(op) : build.port;
      if (failed.error.empty()) return false;
      report_.Add(
          {Severity::kError, id::kBuildFailed, failed.log, 0, 0, failed.error});
      ResultOf(*op, backend).remark = id::kBuildFailed;
      return true;
    });
    if (!obstacle.empty()) return;
    std::vector<json::Object> verdicts(operators.size());
    RunInParallel("verify", operators.size(), options_.jobs, [&](size_t index) {
      verdicts[index] = RunChecker(*operators[index], backend, build);
      return operators[index]->result.name;
    });
    for (const auto& [op, verdict] : llvm::zip(operators, verdicts))
      Judge(*op, backend, std::move(verdict));
  }

  json::Object RunChecker(const ManifestOperator& op, Backend backend,
                          const DualBuild& build) const {
    // Through links, whose names JSON can hold whatever the folder is called.
    const ScratchFolder scratch;
    const fs::path& original = build.originals.at(&op).path;
    const fs::path& port = build.port.path;
    fs::create_directory_symlink(port.parent_path(), scratch.path() / "build");
    json::Object request{
        {"version", kRequestVersion},
        {"operator", json::Object(op.facts)},
        {"backend", BackendName(backend)},
        {"original_library",
         (scratch.path() / "build" / original.filename()).string()},
        {"port_library", (scratch.path() / "build" / port.filename()).string()},
        {"seed", options_.seed},
        {"cases", options_.cases}};
    if (!options_.replay.empty()) request["replay"] = json::Object(saved_case_);
    WriteFile(scratch.path() / "request", Pretty(std::move(request)));
    const fs::path checker = OwnExecutable().parent_path() / "fluid2phi-check";
    if (RunProcess(
            {checker, scratch.path() / "request", scratch.path() / "result"},
            scratch.path() / "log", 0) != 0) {
      const std::string reason =
          llvm::StringRef(ReadFile(scratch.path() / "log")).trim().str();
      if (!options_.replay.empty())
        throw CannotRun("cannot replay " + options_.replay + ": " + reason);
      return json::Object{
          {"lacking", json::Array{"a checker run that ends; it failed: " +
                                  ValidUtf8(reason)}}};
    }
    json::Object verdict = ReadObject(scratch.path() / "result");
    if (json::Object* ran = verdict.getObject("ran")) {
      (*ran)["original"] = ValidUtf8(original.string());
      (*ran)["port"] = ValidUtf8(port.string());
    }
    return verdict;
  }

  void Judge(const ManifestOperator& op, Backend backend,
             json::Object verdict) {
    BackendResult& result = ResultOf(op, backend);
    const std::string on = backend == Backend::kGpu ? "on the GPU, " : "";
    const std::string difference =
        verdict.getString("difference").value_or("").str();
    std::vector<std::string> lacking;
    for (const json::Value& each : *verdict.getArray("lacking"))
      lacking.push_back(each.getAsString().value_or("").str());
    const int64_t cases = verdict.getInteger("cases").value_or(0);
    const double tolerance = verdict.getNumber("tolerance").value_or(0);
    result.remark = StrCat(cases, cases == 1 ? " case agrees" : " cases agree",
                           tolerance > 0 ? StrCat(" within ", tolerance) : "");

    if (!difference.empty()) {
      const fs::path saved =
          options_.replay.empty()
              ? folder_ / kMismatchFolder /
                    StrCat(op.result.name, ".", BackendName(backend), ".json")
              : fs::path(options_.replay);
      if (options_.replay.empty()) WriteFile(saved, Pretty(verdict["case"]));
      verdict["case"] = ValidUtf8(saved.string());
      result = {status::kMismatch, "case saved in " + DisplayPath(saved)};
      Say(Severity::kError, id::kMismatch, op,
          StrCat(on, difference, "; run it again with: fluid2phi verify ",
                 ShellWord(DisplayPath(folder_)), " --replay ",
                 ShellWord(DisplayPath(saved))));
    } else if (!lacking.empty()) {
      Say(Severity::kError, id::kUnverified, op,
          StrCat(on, "to be verified it still needs ",
                 absl::StrJoin(lacking, "; ")));
    } else if (cases > 0 && verdict.getBoolean("has_infer_meta") != true) {
      // As the folder is now: an InferMeta may have been added or removed by
      // hand.
      result.status = status::kPartial;
      result.remark += "; no InferMeta";
    } else if (options_.replay.empty()) {
      result.status = status::kVerified;
    }
    if (const int64_t unwritten =
            verdict.getInteger("cases_with_unwritten_output").value_or(0)) {
      Say(Severity::kWarning, id::kUnwrittenOutput, op,
          StrCat(on, "in ", unwritten,
                 " cases the original leaves part of an output unwritten; "
                 "those bytes were not compared"));
    }
    result.verification = std::move(verdict);
  }

  Manifest manifest_;
  fs::path folder_;
  const Options& options_;
  Report& report_;
  json::Object saved_case_;
  std::vector<const ManifestOperator*> selected_;
};

}  // namespace

void Verify(const fs::path& folder, const Options& options, Report* report) {
  Verification(folder, options, report).Run();
}

}  // namespace fluid2phi
