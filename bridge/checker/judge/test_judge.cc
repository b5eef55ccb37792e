#include "checker/judge/test_judge.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cases/numbers.h"
#include "cases/variables.h"
#include "checker/inputs/gradient_case.h"
#include "checker/judge/numeric_gradient.h"

namespace fluid2phi::checker {
namespace {

using TestKind = TestResult::Kind;

int64_t WorkPerGradient(const std::vector<TestCheck>& checks) {
  constexpr int64_t kWorkInAll = 5'000'000'000;
  int64_t gradients = 0;
  for (const TestCheck& check : checks) {
    if (check.gradients && check.gradients->expected.empty())
      gradients += static_cast<int64_t>(check.gradients->inputs.size());
  }
  return kWorkInAll / std::max<int64_t>(gradients, 1);
}

std::string GradientNameOf(const SlotEntry& input) {
  return paddle::framework::GradVarName(
      VariableName("in", input.slot, input.index));
}

// Where `made` puts the gradient of a forward input.
std::optional<SlotEntry> GradientEntry(const MadeOperator& made,
                                       const SlotEntry& input) {
  for (const auto& [slot, names] : made.outputs) {
    const auto found =
        std::find(names.begin(), names.end(), GradientNameOf(input));
    if (found != names.end())
      return SlotEntry{slot, static_cast<size_t>(found - names.begin())};
  }
  return std::nullopt;
}

// An output that the loss does not use gets zeros.
void FillLossGradient(const GradientCheck& check, const std::string& output,
                      TensorData* tensor) {
  std::fill(tensor->bytes.begin(), tensor->bytes.end(), '\0');
  for (size_t each = 0; each < check.outputs.size(); ++each) {
    const auto& [slot, index] = check.outputs[each];
    if (VariableName("out", slot, index) != output) continue;
    for (size_t i = 0; i < CountNumbers(*tensor); ++i)
      SetNumber(i, LossWeight(check, each, *tensor, i), tensor);
  }
}

}  // namespace

TestJudge::TestJudge(const Subject& subject,
                     const std::vector<TestCheck>& all_checks, TwoPaths* paths,
                     Laboratory* laboratory, Examiner examine)
    : subject_(subject),
      paths_(*paths),
      laboratory_(*laboratory),
      examine_(std::move(examine)),
      work_per_gradient_(WorkPerGradient(all_checks)) {}

void TestJudge::Judge(const TestCheck& check, TestResults* results) {
  std::optional<TestResult> result = ResultOf(check);
  if (!result) return;
  TestResult& known = (*results)[{check.file, check.test}];
  if (result->kind > known.kind) known = std::move(*result);
}

std::optional<TestResult> TestJudge::ResultOf(const TestCheck& check) {
  const OperatorFacts* forward = subject_.op.forward.get();
  if ((!check.outputs && !check.gradients) ||
      (forward != nullptr &&
       (forward->forward || !check.gradients || !check.obstacle.empty())))
    return std::nullopt;
  if (!check.obstacle.empty())
    return TestResult{TestKind::kSkipped, check.obstacle};
  if (check.gradients) return JudgeGradients(*check.gradients, check.call);
  return JudgeBothPaths(check.call, [&check](const TensorsBySlot& outputs) {
    return check.outputs ? UnexpectedOutput(*check.outputs, outputs) : "";
  });
}

std::optional<TestResult> TestJudge::JudgeGradients(const GradientCheck& check,
                                                    const Case& forward) {
  std::set<std::string> unwanted;
  for (const SlotEntry& input : check.unwanted)
    unwanted.insert(GradientNameOf(input));
  const std::vector<MadeOperator> made =
      laboratory_.MakeGradients(forward, unwanted);
  const std::string only = made.size() == 1 ? made.front().type : "";
  if (only == subject_.op.name)
    return JudgeMadeGradient(check, forward, made.front());
  if (subject_.op.forward || check.checked_gradients.count(only) > 0)
    return std::nullopt;
  if (made.empty())
    return TestResult{TestKind::kOriginalFails, "it makes no gradient"};
  std::set<std::string> types;
  for (const MadeOperator& each : made) types.insert(each.type);
  return TestResult{TestKind::kSkipped, "its gradient is computed by " +
                                            absl::StrJoin(types, " and ")};
}

TestResult TestJudge::JudgeMadeGradient(const GradientCheck& check,
                                        const Case& forward,
                                        const MadeOperator& made) {
  const Outcome outcome =
      paths_.RunOriginal(forward, paths_.SettingsFor(forward)).outcome;
  if (!outcome.finished())
    return {TestKind::kOriginalFails, "it " + EndingText(outcome)};
  const std::optional<Case> call =
      MakeGradientCase(made, forward, outcome,
                       [&check](const std::string& /*slot*/,
                                const std::string& output, TensorData* tensor) {
                         FillLossGradient(check, output, tensor);
                         return true;
                       });
  if (!call) return {TestKind::kOriginalFails, "it makes no gradient"};

  struct Expectation {
    const SlotEntry& input;
    SlotEntry gradient;
    Elements elements;
  };
  std::vector<Expectation> expectations;
  for (size_t i = 0; i < check.inputs.size(); ++i) {
    const SlotEntry& input = check.inputs[i];
    const std::optional<SlotEntry> gradient = GradientEntry(made, input);
    if (!gradient || FindEntry(forward.inputs, input) == nullptr)
      return {TestKind::kOriginalFails,
              "it makes no gradient of " + input.slot};
    // OpTest compares as many as the test gives.
    if (!check.expected.empty() && i >= check.expected.size()) break;
    std::optional<Elements> elements =
        check.expected.empty() ? NumericGradient(check, forward, input,
                                                 work_per_gradient_, &paths_)
                               : AllElementsOf(check.expected[i]);
    if (!elements)
      return {TestKind::kSkipped,
              "no numeric gradient can be taken for " + input.slot};
    expectations.push_back({input, *gradient, std::move(*elements)});
  }
  return JudgeBothPaths(*call, [&](const TensorsBySlot& outputs) {
    const TensorData absent;
    for (const Expectation& each : expectations) {
      const TensorData* gradient = FindEntry(outputs, each.gradient);
      const std::string fault = UnexpectedGradient(
          check, each.elements, *FindEntry(forward.inputs, each.input),
          gradient != nullptr ? *gradient : absent);
      if (!fault.empty())
        return absl::StrCat("the gradient of ", each.input.slot, " ", fault);
    }
    return std::string();
  });
}

TestResult TestJudge::JudgeBothPaths(
    const Case& call,
    const std::function<std::string(const TensorsBySlot&)>& fault_in) {
  const Finding finding = examine_(call);
  const auto fault_of = [&fault_in](const Outcome& outcome) {
    return outcome.finished() ? fault_in(outcome.outputs)
                              : "it " + EndingText(outcome);
  };
  const Outcome& original = finding.original.outcome;
  if (original.end == Outcome::End::kTooCostly)
    return {TestKind::kSkipped, "it needs more memory than a case may have"};
  if (std::string fault = fault_of(original); !fault.empty())
    return {TestKind::kOriginalFails, std::move(fault)};
  if (finding.kind != Finding::Kind::kAgree &&
      finding.kind != Finding::Kind::kDiffer)
    return {
        TestKind::kSkipped,
        "the original passes, but the port cannot be compared on this call"};
  if (std::string fault = fault_of(finding.port.outcome); !fault.empty())
    return {TestKind::kPortFails, std::move(fault)};
  return {};
}

}  // namespace fluid2phi::checker
