#include "verify/verify.h"

#include "base/files.h"
#include "base/json_file.h"
#include "base/processes.h"
#include "report/shards.h"
#include "verify/build_steps.h"
#include "verify/case_export.h"
#include "verify/dual_build.h"
#include "verify/hand_written.h"
#include "verify/package_build.h"
#include "verify/packed_runner.h"
#include "verify/resumption.h"
#include "verify/verdict.h"

namespace fluid2phi {
namespace {

using Results = std::map<const ManifestOperator*, CheckerResult>;

// In a saved case: only a build with redzones shows the original's fault.
constexpr char kNeedsRedzones[] = "redzones";

void TakeGuardedResult(CheckerResult guarded, CheckerResult* result) {
  json::Array* faults = guarded.verdict.getArray("original_faults");
  if (faults == nullptr) return;
  for (json::Value& fault : *faults) {
    (*fault.getAsObject()->getObject("case"))[kNeedsRedzones] = true;
  }
  // The checks slow the original down.
  guarded.verdict.erase("time_ratio");
  if (const std::optional<double> ratio =
          result->verdict.getNumber("time_ratio"))
    guarded.verdict["time_ratio"] = *ratio;
  *result = std::move(guarded);
}

class Verification {
 public:
  Verification(const fs::path& folder, Manifest manifest,
               const VerifyOptions& options, Report* report)
      : manifest_(std::move(manifest)),
        folder_(fs::canonical(folder)),
        registrations_(folder_),
        inputs_(folder_, manifest_, options.check.inputs),
        options_(options),
        report_(*report) {
    AdoptHandWritten(registrations_, &manifest_, report);
    for (ManifestOperator& op : manifest_.operators)
      op.result.cpu_only_throws =
          op.facts.getBoolean("cpu_only_throws").value_or(false);
    if (manifest_.operators.empty() && report->diagnostics.empty())
      throw CannotRun(DisplayPath(folder_) +
                      " has no PD_REGISTER_ARG_MAPPING_FN for any operator of "
                      "the originals");
    const fs::path suite = options.check.export_folder;
    if (fs::exists(suite) &&
        (!fs::is_directory(suite) || fs::equivalent(suite, folder_)))
      throw CannotRun("--export " + suite.string() +
                      ": give a folder, and not the port's own");
    if (!options.check.replay.empty()) {
      saved_case_ = ReadJsonObject(options.check.replay);
      if (!saved_case_.getString("op"))
        throw CannotRun(options.check.replay +
                        " is not a case that verify saved");
      options_.check.emulates_gpu |=
          saved_case_.getBoolean(kWasEmulated).value_or(false);
    }
    if (!manifest_.package.empty()) paddle_ = PaddleToVerifyIn(options);
    Select();
    if (options.backend && !options.check.replay.empty())
      throw CannotRun(
          "--replay takes no --backend: a saved case names its own");
    if (options.backend) KeepOnly(*options.backend);
    if (!options.pack.empty()) runner_ = PackedRunner::Create(options.pack);
    if (!options.unpack.empty()) runner_ = PackedRunner::Open(options.unpack);
  }

  void Run() {
    const BuildLock lock(folder_);
    if (report_.command == Command::kVerify && options_.check.replay.empty())
      SayRefusedKernels();
    for (const Backend backend : {Backend::kCpu, Backend::kGpu}) {
      if (options_.backend && options_.backend != backend) continue;
      if (options_.check.replay.empty() ||
          saved_case_.getString("backend") == NameOf(backend))
        CheckOn(backend);
    }
  }

 private:
  void Select() {
    std::vector<std::string> names = options_.operators;
    if (const auto op = saved_case_.getString("op")) names = {op->str()};
    const auto is_named = [this](const ManifestOperator& op,
                                 const std::string& name) {
      return options_.check.replay.empty() ? op.IsOrDerivesFrom(name)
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
      if (!IsInShard(options_.shard, op.result)) continue;
      if (!names.empty() && llvm::none_of(names, [&](const std::string& name) {
            return is_named(op, name);
          }))
        continue;
      selected_.push_back(&op);
      if (report_.Find(op.result.name) == nullptr)
        report_.operators.push_back(op.result);
    }
  }

  // The report then says nothing of the other backend.
  void KeepOnly(Backend backend) {
    llvm::erase_if(report_.operators, [&backend](const OperatorResult& op) {
      return op.backends.count(backend) == 0;
    });
    if (report_.operators.empty())
      throw CannotRun(StrCat("--backend ", NameOf(backend),
                             ": no operator to check has a kernel for it"));
    for (OperatorResult& op : report_.operators)
      op.backends = {*op.backends.find(backend)};
  }

  BackendResult& ResultOf(const ManifestOperator& op, Backend backend) {
    return report_.Find(op.result.name)->backends.at(backend);
  }

  // `port` has said why, but this may be the only report that someone reads.
  void SayRefusedKernels() {
    for (const ManifestOperator* op : selected_) {
      if (!op->is_hand_written && op->result.HasRefusedCudaKernel() &&
          options_.backend != Backend::kCpu)
        report_.AddFor(
            op->result, Severity::kError, Diag::kUnverified,
            "its CUDA kernel was refused, so the port has none; --backend cpu "
            "checks the rest alone");
    }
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
                    const auto found = op->result.backends.find(backend);
                    return found != op->result.backends.end() &&
                           found->second.status != Status::kRefused;
                  });
    if (operators.empty()) return;
    const bool is_emulated =
        backend == Backend::kGpu && options_.check.emulates_gpu;
    const std::string obstacle =
        backend == Backend::kGpu && !is_emulated ? WhyNoGpu() : "";
    if (!obstacle.empty()) {
      for (const ManifestOperator* op : operators) JudgeUnrun(*op, obstacle);
      // Told which GPU to build for, it can still show that both sides compile.
      if (!WhyNoGpuBuild().empty() || Environment("CUDAARCHS").empty()) return;
    }

    const bool is_edited = HasHandEdits(folder_, manifest_);
    CheckedBuild build{
        BuildBoth(folder_, manifest_, operators,
                  {backend, /*with_probes=*/true, /*with_port=*/!paddle_,
                   /*counts_port=*/is_edited && !paddle_,
                   /*with_redzones=*/false, is_emulated},
                  options_.jobs)};
    if (paddle_ && build.port.error.empty())
      BuildPackage(folder_, manifest_, *paddle_, backend, options_.jobs,
                   &build);
    if (is_edited)
      build.counted = {folder_, &manifest_,
                       build.port.log.parent_path() / "build"};
    llvm::erase_if(operators, [&](const ManifestOperator* op) {
      const Library& failed =
          build.port.error.empty() ? build.originals.at(op) : build.port;
      if (failed.error.empty()) return false;
      if (is_emulated) {
        JudgeUnrun(*op, "it does not build for the emulated GPU");
        report_.AddFor(op->result, Severity::kWarning, Diag::kNotEmulated,
                       StrCat(failed.error, "; see ", DisplayPath(failed.log)));
        return true;
      }
      report_.Add({Severity::kError, Diag::kBuildFailed, failed.log, 0, 0,
                   failed.error});
      ResultOf(*op, backend).remark = NameOf(Diag::kBuildFailed);
      ResultOf(*op, backend).failed_to_build = true;
      return true;
    });
    if (!obstacle.empty()) return;
    if (runner_ && !options_.pack.empty()) {
      for (const ManifestOperator* op : operators) {
        runner_->Pack(*op, backend, build, inputs_, options_.check);
        ResultOf(*op, backend).remark = "packed";
      }
      return;
    }
    Results results;
    if (runner_) {
      for (const ManifestOperator* op : operators)
        results[op] = runner_->Unpack(*op, backend, build, options_.check);
    } else {
      results = CheckAll("verify", operators, backend, build);
    }
    if (backend == Backend::kCpu) CheckWithRedzones(build, &results);
    if (!runner_) Resumption(build, options_.check).Finish();
    for (const ManifestOperator* op : operators) {
      CheckerResult& checked = results.at(op);
      if (!checked.exported.empty()) Export(*op, backend, checked.exported);
      checked.decides_status = !is_emulated || DecidesStatus(*op);
      ReportVerdict(folder_, options_.check, *op, backend, std::move(checked),
                    &ResultOf(*op, backend), &report_);
    }
  }

  Results CheckAll(const char* title,
                   const std::vector<const ManifestOperator*>& operators,
                   Backend backend, const CheckedBuild& build) const {
    Results results;
    for (const ManifestOperator* op : operators) results[op];
    const Resumption resumption(build, options_.check);
    RunInParallel(title, operators.size(), options_.jobs, [&](size_t index) {
      const ManifestOperator& op = *operators[index];
      const auto check = [&] {
        return RunChecker(op, backend, build, inputs_, options_.check);
      };
      results.at(&op) = inputs_.IsEmpty() && options_.check.replay.empty()
                            ? resumption.RecallOr(op, check)
                            : check();
      return op.result.name;
    });
    return results;
  }

  // What an original finds or destroys next to an array depends on the layout
  // of its memory, which the port does not share. Redzones show such an access,
  // but take a build of their own, so only suspects get them.
  void CheckWithRedzones(const CheckedBuild& build, Results* results) const {
    std::vector<const ManifestOperator*> suspects;
    for (const auto& [op, result] : *results) {
      if (result.is_mismatch() || result.coverage.points_into_array ||
          result.verdict.getInteger("original_deaths") > 0 ||
          saved_case_.getBoolean(kNeedsRedzones) == true)
        suspects.push_back(op);
    }
    if (suspects.empty()) return;
    BuildKind kind{Backend::kCpu, /*with_probes=*/true, /*with_port=*/false};
    kind.with_redzones = true;
    const DualBuild originals =
        BuildBoth(folder_, manifest_, suspects, kind, options_.jobs);
    CheckedBuild guarded = build;
    guarded.originals = originals.originals;
    for (const auto& [op, result] : *results) {
      if (result.is_mismatch())
        guarded.mismatches.try_emplace(op, *result.verdict.get("case"));
    }
    // The first verdict stands for an original that cannot be built so.
    llvm::erase_if(suspects, [&](const ManifestOperator* op) {
      return !originals.port.error.empty() ||
             !guarded.originals.at(op).error.empty();
    });
    for (auto& [op, result] :
         CheckAll("redzones", suspects, Backend::kCpu, guarded))
      TakeGuardedResult(std::move(result), &results->at(op));
    Resumption(guarded, options_.check).Finish();
  }

  // Whether the operator's status is that of its CUDA kernel.
  bool DecidesStatus(const ManifestOperator& op) const {
    return op.result.backends.count(Backend::kCpu) == 0 ||
           op.result.cpu_only_throws || options_.backend ||
           !options_.check.replay.empty();
  }

  // Without a GPU, the registration is all that can be compared.
  void JudgeUnrun(const ManifestOperator& op, const std::string& obstacle) {
    BackendResult& result = ResultOf(op, Backend::kGpu);
    result.remark = obstacle;
    const std::string difference = result.status == Status::kHosted
                                       ? ""
                                       : registrations_.GpuDifference(op);
    if (!difference.empty()) {
      result = {Status::kMismatch, "its registration differs",
                json::Object{{"difference", difference}}};
      report_.AddFor(op.result, Severity::kError, Diag::kMismatch,
                     "on the GPU, " + difference);
    } else if (DecidesStatus(op)) {
      report_.AddFor(op.result, Severity::kError, Diag::kUnverified,
                     "its CUDA kernel was not run: " + obstacle);
    }
  }

  void Export(const ManifestOperator& op, Backend backend,
              const std::string& cases) const {
    const fs::path suite =
        fs::weakly_canonical(fs::absolute(options_.check.export_folder));
    WriteFile(ExportedCasesFile(suite, op.result.name, backend), cases);
    WriteSuiteProject(suite, folder_, manifest_);
  }

  Manifest manifest_;
  fs::path folder_;
  Registrations registrations_;
  UserInputs inputs_;
  VerifyOptions options_;
  Report& report_;
  json::Object saved_case_;
  std::optional<PaddleInstall> paddle_;
  std::optional<PackedRunner> runner_;
  std::vector<const ManifestOperator*> selected_;
};

}  // namespace

void Verify(const fs::path& folder, Manifest manifest,
            const VerifyOptions& options, Report* report) {
  Verification(folder, std::move(manifest), options, report).Run();
}

PaddleInstall PaddleToVerifyIn(const VerifyOptions& options) {
  if (!options.check.export_folder.empty() || !options.pack.empty() ||
      !options.unpack.empty())
    throw CannotRun(
        "--export, --pack and --unpack need a port with --target embedded");
  if (options.check.emulates_gpu)
    throw CannotRun("--gpu emulated needs a port with --target embedded");
  return RequirePaddle(options.python,
                       "a port with --target paddle is verified inside");
}

}  // namespace fluid2phi
