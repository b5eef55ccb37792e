#include "verify/verify.h"

#include "absl/strings/str_cat.h"
#include "command/processes.h"
#include "command/shards.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"
#include "text/files.h"
#include "text/json_file.h"
#include "verify/case_export.h"
#include "verify/dual_build.h"
#include "verify/hand_written.h"
#include "verify/package_build.h"
#include "verify/packed_runner.h"
#include "verify/resumption.h"
#include "verify/verdict.h"

namespace fluid2phi {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;
using absl::StrCat;
using Severity = Diagnostic::Severity;

class Verification {
 public:
  Verification(const fs::path& folder, const Options& options, Report* report)
      : manifest_(options.originals.empty()
                      ? ReadManifestFor(folder, options)
                      : ManifestOfOriginals(folder, options, report)),
        folder_(fs::canonical(folder)),
        registrations_(folder_),
        inputs_(folder_, manifest_, options.inputs),
        options_(options),
        report_(*report) {
    AdoptHandWritten(registrations_, &manifest_, report);
    if (manifest_.operators.empty() && report->diagnostics.empty())
      throw CannotRun(DisplayPath(folder_) +
                      " has no PD_REGISTER_ARG_MAPPING_FN for any operator of "
                      "the originals");
    const fs::path suite = options.export_folder;
    if (fs::exists(suite) &&
        (!fs::is_directory(suite) || fs::equivalent(suite, folder_)))
      throw CannotRun("--export " + suite.string() +
                      ": give a folder, and not the port's own");
    if (!options.replay.empty()) {
      saved_case_ = ReadJsonObject(options.replay);
      if (!saved_case_.getString("op"))
        throw CannotRun(options.replay + " is not a case that verify saved");
    }
    if (!manifest_.package.empty()) paddle_ = PaddleToVerifyIn(options);
    Select();
    if (!options.backend.empty() && !options.replay.empty())
      throw CannotRun(
          "--replay takes no --backend: a saved case names its own");
    if (!options.backend.empty()) KeepOnly(options.backend);
    if (!options.pack.empty()) runner_ = PackedRunner::Create(options.pack);
    if (!options.unpack.empty()) runner_ = PackedRunner::Open(options.unpack);
  }

  void Run() {
    const BuildLock lock(folder_);
    for (const Backend backend : {Backend::kCpu, Backend::kGpu}) {
      if (!options_.backend.empty() && options_.backend != BackendName(backend))
        continue;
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
      return options_.replay.empty() ? op.IsOrDerivesFrom(name)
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
      if (!IsInShard(options_, op.result)) continue;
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

  // The report then says nothing of the other backend.
  void KeepOnly(const std::string& backend) {
    llvm::erase_if(report_.operators, [&backend](const OperatorResult& op) {
      return op.backends.count(backend) == 0;
    });
    if (report_.operators.empty())
      throw CannotRun(StrCat("--backend ", backend,
                             ": no operator to check has a kernel for it"));
    for (OperatorResult& op : report_.operators)
      op.backends = {*op.backends.find(backend)};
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

  // These two are empty if nothing stands in the way.
  std::string WhyNoGpuBuild() const {
    return paddle_ && !paddle_->has_cuda ? "this Paddle has no CUDA"
                                         : WhyNoCudaCompiler();
  }
  std::string WhyNoGpu() const {
    return HasGpuDriver() || runner_ ? WhyNoGpuBuild() : "no GPU here";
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
      for (const ManifestOperator* op : operators) JudgeUnrun(*op, obstacle);
      // Told which GPU to build for, it can still show that both sides compile.
      if (!WhyNoGpuBuild().empty() || Environment("CUDAARCHS").empty()) return;
    }

    DualBuild build = BuildBoth(
        folder_, manifest_, operators,
        {backend, /*with_probes=*/true, /*with_port=*/!paddle_}, options_.jobs);
    if (paddle_ && build.port.error.empty())
      BuildPackage(folder_, manifest_, *paddle_, backend, options_.jobs,
                   &build);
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
    if (runner_) return UseRunner(*runner_, operators, backend, build);
    std::vector<CheckerResult> results(operators.size());
    const Resumption resumption(build, options_);
    RunInParallel("verify", operators.size(), options_.jobs, [&](size_t index) {
      const ManifestOperator& op = *operators[index];
      const auto check = [&] {
        return RunChecker(op, backend, build, inputs_, options_);
      };
      results[index] = inputs_.IsEmpty() && options_.replay.empty()
                           ? resumption.RecallOr(op, check)
                           : check();
      return op.result.name;
    });
    resumption.Finish();
    for (const auto& [op, checked] : llvm::zip(operators, results)) {
      if (!checked.exported.empty()) Export(*op, backend, checked.exported);
      ReportVerdict(folder_, options_, *op, backend, std::move(checked),
                    &ResultOf(*op, backend), &report_);
    }
  }

  void UseRunner(PackedRunner& runner,
                 const std::vector<const ManifestOperator*>& operators,
                 Backend backend, const DualBuild& build) {
    for (const ManifestOperator* op : operators) {
      BackendResult& result = ResultOf(*op, backend);
      if (options_.pack.empty()) {
        ReportVerdict(folder_, options_, *op, backend,
                      runner.Unpack(*op, backend, build, options_), &result,
                      &report_);
      } else {
        runner.Pack(*op, backend, build, inputs_, options_);
        result.remark = "packed";
      }
    }
  }

  // Without a GPU, the registration is all that can be compared.
  void JudgeUnrun(const ManifestOperator& op, const std::string& obstacle) {
    BackendResult& result = ResultOf(op, Backend::kGpu);
    result.remark = obstacle;
    if (const std::string difference = registrations_.GpuDifference(op);
        !difference.empty()) {
      result = {status::kMismatch, "its registration differs",
                json::Object{{"difference", difference}}};
      Say(Severity::kError, id::kMismatch, op, "on the GPU, " + difference);
    } else if (op.result.backends.count("cpu") == 0 ||
               !options_.backend.empty() || !options_.replay.empty()) {
      Say(Severity::kError, id::kUnverified, op,
          "its CUDA kernel was not run: " + obstacle);
    }
  }

  void Export(const ManifestOperator& op, Backend backend,
              const std::string& cases) const {
    const fs::path suite =
        fs::weakly_canonical(fs::absolute(options_.export_folder));
    WriteFile(ExportedCasesFile(suite, op.result.name, backend), cases);
    WriteSuiteProject(suite, folder_, manifest_);
  }

  Manifest manifest_;
  fs::path folder_;
  Registrations registrations_;
  UserInputs inputs_;
  const Options& options_;
  Report& report_;
  json::Object saved_case_;
  std::optional<PaddleInstall> paddle_;
  std::optional<PackedRunner> runner_;
  std::vector<const ManifestOperator*> selected_;
};

}  // namespace

void Verify(const fs::path& folder, const Options& options, Report* report) {
  Verification(folder, options, report).Run();
}

}  // namespace fluid2phi
