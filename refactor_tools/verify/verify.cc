#include "verify/verify.h"

#include "base/files.h"
#include "base/json_file.h"
#include "base/processes.h"
#include "report/shards.h"
#include "verify/build_steps.h"
#include "verify/case_export.h"
#include "verify/checker_runs.h"
#include "verify/hand_written.h"
#include "verify/package_build.h"
#include "verify/packed_runner.h"
#include "verify/resumption.h"
#include "verify/verdict.h"

namespace fluid2phi {
namespace {

// An operator that a package emulates is checked twice: its kernel under strict
// schedules, and its function inside Paddle. The weaker result stands.
void AddResultInPaddle(CheckerResult inside, CheckerResult* strict) {
  if (inside.is_mismatch() || !TextsIn(inside.verdict, "lacking").empty() ||
      (!inside.coverage.original.empty() &&
       inside.coverage.LacksOriginalLines())) {
    if (json::Value* faults = strict->verdict.get("original_faults"))
      inside.verdict["original_faults"] = std::move(*faults);
    *strict = std::move(inside);
    return;
  }
  json::Object* ran = strict->verdict.getObject("ran");
  const json::Object* ran_inside = inside.verdict.getObject("ran");
  if (ran != nullptr && ran_inside != nullptr)
    (*ran)["paddle"] = TextIn(*ran_inside, "paddle");
  const double tolerance = inside.verdict.getNumber("tolerance").value_or(0);
  if (tolerance > strict->verdict.getNumber("tolerance").value_or(0))
    strict->verdict["tolerance"] = tolerance;
}

// Where the two paths of a check run.
struct Setup {
  Backend backend;
  // Else the port runs on our phi, through the bridge.
  bool in_paddle = false;
  bool is_emulated = false;
};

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
    }
    if (!manifest_.package.empty()) paddle_ = PaddleToVerifyIn(options);
    Select();
    if (options.backend && !options.check.replay.empty())
      throw CannotRun(
          "--replay takes no --backend: a saved case names its own");
    if (options.backend) KeepOnly(*options.backend);
    if (!options.pack.empty()) runner_ = PackedRunner::Create(options.pack);
    if (!options.unpack.empty()) runner_ = PackedRunner::Open(options.unpack);
    options_.check.emulates_gpu = ShouldEmulate();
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

  bool ShouldEmulate() const {
    if (options_.gpu != GpuChoice::kAuto)
      return options_.gpu == GpuChoice::kEmulated;
    if (saved_case_.getBoolean(kWasEmulated) == true) return true;
    // These ask for a real GPU's build.
    const bool needs_nvcc =
        runner_ || !options_.check.export_folder.empty() ||
        (paddle_ && paddle_->has_cuda && !WhyNoGpuBuild().empty());
    return !needs_nvcc && !WhyNoGpu().empty();
  }

  void CheckOn(Backend backend) {
    Operators operators;
    llvm::copy_if(selected_, std::back_inserter(operators),
                  [backend](const ManifestOperator* op) {
                    const auto found = op->result.backends.find(backend);
                    return found != op->result.backends.end() &&
                           found->second.status != Status::kRefused;
                  });
    if (operators.empty()) return;
    const bool runs_cases = backend == Backend::kCpu ||
                            options_.check.emulates_gpu || WhyNoGpu().empty();
    if (runs_cases && options_.check.replay.empty() && options_.unpack.empty())
      inputs_.tests().Record(manifest_, operators, backend, options_.python,
                             options_.jobs, &report_);
    Results results = backend == Backend::kCpu ? CheckOnCpu(operators)
                                               : CheckOnGpu(operators);
    for (const ManifestOperator* op : operators) {
      if (results.count(op) == 0) continue;
      CheckerResult& checked = results.at(op);
      if (!checked.exported.empty()) Export(*op, backend, checked.exported);
      checked.decides_status =
          !options_.check.IsEmulated(backend) || DecidesStatus(*op);
      ReportVerdict(folder_, options_.check, *op, backend, std::move(checked),
                    &ResultOf(*op, backend), &report_);
    }
  }

  Results CheckOnCpu(Operators operators) {
    // The package never calls their stubs.
    llvm::erase_if(operators, [this](const ManifestOperator* op) {
      if (op->IsEmulatedInPackage())
        ResultOf(*op, Backend::kCpu).remark = NameOf(Diag::kCpuStub);
      return op->IsEmulatedInPackage();
    });
    return BuildAndCheck({Backend::kCpu, paddle_.has_value()}, operators);
  }

  Results CheckOnGpu(Operators operators) {
    const Setup on_hardware{Backend::kGpu, paddle_.has_value()};
    const bool emulates = options_.check.emulates_gpu;
    if (!emulates && WhyNoGpu().empty())
      return BuildAndCheck(on_hardware, operators);
    if (!emulates) {
      for (const ManifestOperator* op : operators) JudgeUnrun(*op, WhyNoGpu());
    }
    // Told which GPU to build for, it can still show that both sides compile.
    if (options_.gpu != GpuChoice::kEmulated && WhyNoGpuBuild().empty() &&
        !Environment("CUDAARCHS").empty())
      Build(on_hardware, &operators);
    return emulates ? CheckOnEmulator(operators) : Results();
  }

  Results CheckOnEmulator(const Operators& operators) {
    Operators ported;
    Operators in_package;
    for (const ManifestOperator* op : operators) {
      const bool is_hosted =
          ResultOf(*op, Backend::kGpu).status == Status::kHosted;
      if (!is_hosted) ported.push_back(op);
      if (paddle_ && !paddle_->has_cuda && op->IsEmulatedInPackage()) {
        in_package.push_back(op);
      } else if (is_hosted) {
        JudgeUnrun(*op, "a package only runs it on a real GPU");
      }
    }
    Results results = BuildAndCheck(
        {Backend::kGpu, /*in_paddle=*/false, /*is_emulated=*/true}, ported);
    llvm::erase_if(in_package, [&](const ManifestOperator* op) {
      return llvm::is_contained(ported, op) &&
             (results.count(op) == 0 || results.at(op).is_mismatch());
    });
    Results inside = BuildAndCheck(
        {Backend::kGpu, /*in_paddle=*/true, /*is_emulated=*/true}, in_package);
    for (const ManifestOperator* op : in_package) {
      if (inside.count(op) == 0) {
        results.erase(op);
      } else if (results.count(op) == 0) {
        results[op] = std::move(inside.at(op));
      } else {
        AddResultInPaddle(std::move(inside.at(op)), &results.at(op));
      }
    }
    return results;
  }

  // Reports the operators that do not build, and takes them off the list.
  CheckedBuild Build(Setup setup, Operators* operators) {
    // The emulated GPU's first check has counted the port's lines.
    const bool counts_port = HasHandEdits(folder_, manifest_) &&
                             !(setup.in_paddle && setup.is_emulated);
    CheckedBuild build{BuildBoth(
        folder_, manifest_, *operators,
        {setup.backend, /*with_probes=*/true, /*with_port=*/!setup.in_paddle,
         /*counts_port=*/counts_port && !setup.in_paddle,
         /*with_redzones=*/false, setup.is_emulated},
        options_.jobs)};
    if (paddle_ && setup.in_paddle && build.port.error.empty())
      BuildPackage(folder_, manifest_, *paddle_,
                   setup.is_emulated ? Backend::kCpu : setup.backend,
                   options_.jobs,
                   setup.is_emulated ? built_for_cpu_ : Operators(), &build);
    if (counts_port)
      build.counted = {folder_, &manifest_,
                       build.port.log.parent_path() / "build"};
    llvm::erase_if(*operators, [&](const ManifestOperator* op) {
      const Library& failed =
          build.port.error.empty() ? build.originals.at(op) : build.port;
      if (!failed.error.empty()) SayBuildFailed(*op, setup, failed);
      return !failed.error.empty();
    });
    if (setup.backend == Backend::kCpu) built_for_cpu_ = *operators;
    return build;
  }

  void SayBuildFailed(const ManifestOperator& op, Setup setup,
                      const Library& failed) {
    if (setup.is_emulated) {
      JudgeUnrun(op, "it does not build for the emulated GPU");
      report_.AddFor(op.result, Severity::kWarning, Diag::kNotEmulated,
                     StrCat(failed.error, "; see ", DisplayPath(failed.log)));
      return;
    }
    report_.Add(
        {Severity::kError, Diag::kBuildFailed, failed.log, 0, 0, failed.error});
    ResultOf(op, setup.backend).remark = NameOf(Diag::kBuildFailed);
    ResultOf(op, setup.backend).failed_to_build = true;
  }

  // The results lack those that were not built, or only packed.
  Results BuildAndCheck(Setup setup, Operators operators) {
    if (operators.empty()) return {};
    const Backend backend = setup.backend;
    const CheckedBuild build = Build(setup, &operators);
    const CheckerRuns runs{folder_,        manifest_,   inputs_,
                           options_.check, saved_case_, options_.jobs};
    Results results;
    if (!runner_) {
      results = runs.Check(operators, backend, build);
    } else if (options_.pack.empty()) {
      for (const ManifestOperator* op : operators)
        results[op] = runner_->Unpack(*op, backend, build, options_.check);
    } else {
      for (const ManifestOperator* op : operators) {
        runner_->Pack(*op, backend, build, inputs_, options_.check);
        ResultOf(*op, backend).remark = "packed";
      }
    }
    if (backend == Backend::kCpu) runs.CheckWithRedzones(build, &results);
    if (!runner_) Resumption(build, options_.check).Finish();
    return results;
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
  // A package's emulated operators join these.
  Operators built_for_cpu_;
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
  return RequirePaddle(options.python,
                       "a port with --target paddle is verified inside");
}

}  // namespace fluid2phi
