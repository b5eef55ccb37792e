#include "checker/check.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "absl/strings/str_cat.h"
#include "checker/inputs/search.h"
#include "checker/judge/variants.h"
#include "checker/run/wire.h"

namespace fluid2phi::checker {
namespace {

std::string WrongKernel(const std::string& ran, const std::string& expected) {
  return absl::StrCat("the mapping names the kernel ", ran, ", and never ",
                      expected, ", which the port also registers");
}

std::string WhyNoEvidence(const Finding& finding) {
  return finding.kind == Finding::Kind::kUnstable
             ? "disagrees with itself"
             : EndingText(finding.original.outcome);
}

class Session final : public Laboratory {
 public:
  Session(const Subject& subject, const CheckOptions& options)
      : subject_(subject),
        options_(options),
        paths_(subject),
        blame_(&paths_),
        evidence_(subject, options.counts_port),
        random_(options.seed),
        variant_random_(~options.seed) {}

  Verdict Run() {
    InputSearch search(subject_.op, options_.given.constraints, this, &random_);
    TryGivenCases(&search);
    RunTests(&search);
    Search(&search);
    verdict_.mismatch =
        blame_.Conclude(options_.given.constraints,
                        /*is_gradient=*/subject_.op.forward != nullptr);
    verdict_.tally = evidence_.tally();
    verdict_.lacking = Lacking();
    verdict_.original_faults = faults_.All();
    if (!verdict_.mismatch && passing_over_ &&
        verdict_.tally.kernels.count(subject_.op.name) == 0) {
      verdict_.mismatch = passing_over_;
      verdict_.passed_over_kernel = subject_.op.name;
    }
    paths_.LiftLimits(true);
    if (!verdict_.mismatch && !subject_.paddle && !subject_.is_emulated)
      verdict_.time_ratio = TimeRatio();
    if (!verdict_.mismatch && options_.exports && verdict_.tally.has_infer_meta)
      verdict_.stored = StoreCases(subject_, CasesToStore(), &paths_);
    if (subject_.is_emulated && !subject_.paddle && !options_.is_thorough)
      verdict_.against_cpu =
          CompareWithCpuKernel(subject_, evidence_.covering(), &paths_);
    CountLines();
    return std::move(verdict_);
  }

  // Every case of the operator is judged, also those that the search discards.
  Trial Try(const Case& call) override {
    if (call.op != subject_.op.name) {
      Trial forward{paths_.RunOriginal(call, paths_.SettingsFor(call))};
      forward.is_sound = forward.original.outcome.finished();
      if (!forward.is_sound)
        last_obstacle_ = EndingText(forward.original.outcome);
      return forward;
    }
    Finding finding = Examine(call);
    // For the repair: a GPU does not say which access went astray.
    Failure& failure = finding.original.outcome.failure;
    if (paths_.is_on_gpu() && failure.kind.empty() &&
        (finding.kind == Finding::Kind::kUnstable ||
         finding.kind == Finding::Kind::kOriginalFaults))
      failure.kind = kOutOfBounds;
    return {std::move(finding.original), std::move(finding.port.trace),
            finding.is_sound};
  }

  std::vector<MadeOperator> MakeGradients(
      const Case& forward, const std::set<std::string>& unwanted) override {
    std::vector<MadeOperator> made =
        paths_.original().MakeGradients(forward, unwanted);
    for (const MadeOperator& each : made) {
      if (!subject_.paddle || !subject_.op.forward ||
          each.type != subject_.op.name)
        continue;
      last_gradient_ = {{forward}, each.inputs};
      last_gradient_->second.insert(each.outputs.begin(), each.outputs.end());
    }
    return made;
  }

 private:
  Finding Examine(const Case& call) {
    if (call.forward.empty() && last_gradient_) {
      Case through_autograd = call;
      std::tie(through_autograd.forward, through_autograd.variables) =
          *last_gradient_;
      return Examine(through_autograd);
    }
    Finding finding = paths_.Examine(call);
    if (!finding.is_sound) last_obstacle_ = WhyNoEvidence(finding);
    if (seen_.insert(std::hash<std::string>()(wire::Bytes(call))).second)
      Weigh(call, finding);
    return finding;
  }

  void TryGivenCases(InputSearch* search) {
    paths_.LiftLimits(true);
    for (const UserCase& given : options_.given.cases) {
      const bool starts_search = given.call.op == subject_.op.root().name;
      if (!starts_search && given.call.op != subject_.op.name) continue;
      last_gradient_.reset();
      const bool is_sound = starts_search ? search->StartFrom(given.call)
                                          : Try(given.call).is_sound;
      if (!is_sound && given.call.op == subject_.op.name)
        verdict_.unused_cases.push_back(given.label + ": the original " +
                                        last_obstacle_);
    }
    paths_.LiftLimits(false);
  }

  void RunTests(InputSearch* search) {
    // The search varies small cases best.
    std::vector<const TestCheck*> checks;
    checks.reserve(options_.given.tests.size());
    for (const TestCheck& check : options_.given.tests)
      checks.push_back(&check);
    std::stable_sort(checks.begin(), checks.end(), [](auto* a, auto* b) {
      return CountBytes(a->call.inputs) < CountBytes(b->call.inputs);
    });
    paths_.LiftLimits(true);
    TestJudge judge(subject_, options_.given.tests, &paths_, this,
                    [this](const Case& call) { return Examine(call); });
    for (const TestCheck* check : checks) {
      if (check->obstacle.empty()) search->StartFrom(check->call);
      // The first search has judged them.
      if (!options_.is_thorough) judge.Judge(*check, &verdict_.tests);
    }
    paths_.LiftLimits(false);
  }

  void Search(InputSearch* search) {
    constexpr int64_t kBaseWork = 2'000'000'000;
    constexpr int64_t kWorkPerCase = 3'000'000;
    constexpr int kAttemptsPerCase = 20;
    // How many more allowances an operator gets whose cases are costly.
    constexpr int kOvertime = 3;
    constexpr int kMaxTimeouts = 3;
    constexpr int kMaxDifferences = 30;
    // After a mismatch, to find one that tells more.
    constexpr int kLastAttempts = 150;
    const std::set<phi::DataType> registered =
        RegisteredTypes(subject_.op.name, subject_.place);
    const std::vector<phi::DataType> dtypes(registered.begin(),
                                            registered.end());
    const std::set<phi::DataType> of_forward =
        RegisteredTypes(subject_.op.root().name, subject_.place);
    const int64_t allowance = (kBaseWork + kWorkPerCase * options_.cases) *
                              (options_.is_thorough ? 2 : 1);
    const int64_t budget = paths_.work() + allowance;
    int64_t attempts_left = dtypes.empty() ? 0
                                           : int64_t{kAttemptsPerCase} *
                                                 std::max(options_.cases, 200);
    for (size_t attempt = 0; attempts_left > 0; ++attempt, --attempts_left) {
      is_in_overtime_ = paths_.work() >= budget;
      if (is_in_overtime_ && (!IsShortOfCases() ||
                              paths_.work() >= budget + kOvertime * allowance))
        return;
      if (blame_.differences() >= kMaxDifferences ||
          blame_.original_is_random() || paths_.timeouts() >= kMaxTimeouts)
        return;
      if (evidence_.tally().cases >= options_.cases &&
          (options_.cases < kMinimumCases || evidence_.Lacking().empty()))
        return;
      // Large cases are costly, so the plain evidence comes first.
      if (options_.is_thorough) {
        search->Press(InputSearch::Effort::kThorough);
      } else if (2 * evidence_.tally().cases >= options_.cases ||
                 (2 * (budget - paths_.work()) < allowance &&
                  evidence_.Lacking().empty())) {
        search->Press(InputSearch::Effort::kKeen);
      }
      if (blame_.is_certain())
        attempts_left = std::min<int64_t>(attempts_left, kLastAttempts);
      const phi::DataType dtype = dtypes[attempt % dtypes.size()];
      const bool is_gradients_alone =
          of_forward.count(dtype) == 0 &&
          of_forward.count(phi::DataType::FLOAT32) > 0;
      search->Next(dtype, is_gradients_alone ? phi::DataType::FLOAT32 : dtype);
    }
  }

  bool IsShortOfCases() const {
    const int cases = evidence_.tally().cases;
    return cases > 0 && cases < std::min(options_.cases, kMinimumCases) &&
           blame_.differences() == 0;
  }

  void Weigh(const Case& call, const Finding& finding) {
    constexpr int kAlwaysVaried = 20;
    constexpr size_t kRejectionsKept = 20;
    constexpr size_t kLargestVaried = 1 << 20;
    blame_.Consider(call, finding);
    faults_.Consider(subject_.op, call, finding);
    const bool is_new = evidence_.AddCase(call, finding);
    const Outcome& original = finding.original.outcome;
    if (finding.kind == Finding::Kind::kBothReject) {
      const std::string& message = original.failure.message;
      const bool is_first =
          rejections_.size() < kRejectionsKept &&
          rejections_.try_emplace(message.substr(message.rfind('(') + 1), call)
              .second;
      if (evidence_.tally().has_infer_meta &&
          (is_first || variant_random_.Chance(0.05)))
        TryVariants(BuildTimeVariants(call, &variant_random_));
    }
    if (finding.kind != Finding::Kind::kAgree || call.build_time) return;
    const KernelFacts& kernel = finding.port.outcome.kernel;
    if (kernel.has_unused_namesake && !passing_over_)
      passing_over_ = {call, WrongKernel(kernel.name, call.op)};
    // Each variant would cost as much again.
    if (CountBytes(call.inputs) > kLargestVaried) return;
    if (!is_new &&
        (is_in_overtime_ || evidence_.tally().cases > kAlwaysVaried) &&
        !variant_random_.Chance(0.12))
      return;
    if (evidence_.tally().has_infer_meta)
      TryVariants(BuildTimeVariants(call, &variant_random_));
    if (subject_.paddle) return;
    if (call.in_place.empty())
      TryVariants(RunTimeVariants(subject_, call, original, &variant_random_));
    if (subject_.op.forward && options_.given.constraints.empty())
      TryVariants({DamagedVariant(subject_.op, call, &variant_random_)});
  }

  void TryVariants(const std::vector<Case>& variants) {
    for (const Case& variant : variants) {
      const Finding finding = paths_.Examine(variant);
      blame_.Consider(variant, finding);
      evidence_.AddVariant(variant, finding);
    }
  }

  std::vector<std::string> Lacking() const {
    std::vector<std::string> lacking = evidence_.Lacking();
    if (evidence_.tally().cases == 0 && !last_obstacle_.empty())
      lacking.push_back("a case that the original accepts; last, it " +
                        last_obstacle_);
    if (blame_.original_is_random())
      lacking.emplace_back("an original that gives the same result each time");
    if (!paths_.unstated_start().empty())
      lacking.push_back("an in_place entry in .fluid2phi.yaml for output " +
                        paths_.unstated_start() +
                        ", of which the original writes only a part");
    for (const auto& [test, result] : verdict_.tests) {
      if (result.kind == TestResult::Kind::kPortFails)
        lacking.push_back(absl::StrCat("a port that passes ", test.second,
                                       ", where ", result.reason));
    }
    if (!blame_.unconfirmed().empty())
      lacking.push_back("a cause for a difference that showed only once: " +
                        blame_.unconfirmed());
    return lacking;
  }

  // The geometric mean over the heaviest cases, of each side's best run.
  double TimeRatio() {
    constexpr int64_t kStepsPerCase = 4'000'000;
    double sum = 0;
    int count = 0;
    for (const auto& [steps, call] : evidence_.heaviest()) {
      RunSettings settings = paths_.SettingsFor(call);
      settings.repeats = static_cast<int>(
          std::clamp<int64_t>(kStepsPerCase / (steps + 1), 2, 10));
      const double original =
          paths_.RunOriginal(call, settings).outcome.seconds;
      const double port = paths_.RunPort(call, settings).outcome.seconds;
      if (original <= 0 || port <= 0) continue;
      sum += std::log(port / original);
      ++count;
    }
    return count == 0 ? 0 : std::exp(sum / count);
  }

  std::vector<Case> CasesToStore() const {
    std::vector<Case> cases = evidence_.covering();
    Random random(options_.seed);
    for (size_t i = 0; i < std::min<size_t>(evidence_.covering().size(), 12);
         ++i)
      cases.push_back(random.Pick(
          BuildTimeVariants(random.Pick(evidence_.covering()), &random)));
    for (const auto& rejection : rejections_) cases.push_back(rejection.second);
    return cases;
  }

  // In processes of their own, so that only cases which agreed are counted.
  void CountLines() {
    paths_.original().StartCounting();
    for (const Case& call : evidence_.covering())
      paths_.RunOriginal(call, paths_.SettingsFor(call));
    paths_.original().WriteCounts(options_.counts_folder + kOriginalCounts);
    if (options_.counts_port && !verdict_.mismatch)
      paths_.CountPortsLines(evidence_.covering_port(),
                             options_.counts_folder + kPortCounts);
  }

  const Subject& subject_;
  const CheckOptions& options_;
  TwoPaths paths_;
  Blame blame_;
  Evidence evidence_;
  OriginalFaults faults_;
  Random random_;
  Random variant_random_;
  Verdict verdict_;
  std::unordered_set<size_t> seen_;
  // By the place of the check.
  std::map<std::string, Case> rejections_;
  std::optional<Mismatch> passing_over_;
  std::string last_obstacle_;
  bool is_in_overtime_ = false;
  // Inside Paddle: `forward` and `variables` for the gradient's next case.
  std::optional<
      std::pair<std::vector<Case>, paddle::framework::VariableNameMap>>
      last_gradient_;
};

}  // namespace

Verdict Check(const Subject& subject, const CheckOptions& options) {
  return Session(subject, options).Run();
}

Verdict Replay(const Subject& subject, const Case& call,
               const std::string& expected_kernel, bool is_users) {
  TwoPaths paths(subject);
  paths.LiftLimits(is_users);
  const Finding finding = paths.Examine(call);
  Evidence evidence(subject, /*counts_port=*/false);
  evidence.AddCase(call, finding);
  OriginalFaults faults;
  faults.Consider(subject.op, call, finding);
  Verdict verdict{evidence.tally()};
  verdict.original_faults = faults.All();
  const std::string& ran = finding.port.outcome.kernel.name;
  const bool differs = finding.kind == Finding::Kind::kDiffer;
  if (differs && paths.OriginalAlwaysGives(call, finding.original)) {
    verdict.mismatch = {call, finding.difference};
  } else if (finding.kind == Finding::Kind::kAgree &&
             !expected_kernel.empty() && ran != expected_kernel) {
    verdict.mismatch = {call, WrongKernel(ran, expected_kernel)};
  } else if (finding.kind != Finding::Kind::kAgree &&
             finding.kind != Finding::Kind::kBothReject) {
    verdict.lacking = {"a case on which the original runs reliably"};
  }
  return verdict;
}

}  // namespace fluid2phi::checker
