#include "port/plan/package_gradients.h"

#include "llvm/ADT/SetVector.h"

namespace fluid2phi {
namespace {

// The package's wrapper/paddles_operators.cc runs these as Paddle's functions.
constexpr StringRef kPaddlesOperators[] = {"assign",          "cast",
                                           "concat",          "elementwise_add",
                                           "elementwise_div", "elementwise_mul",
                                           "elementwise_sub", "fill_any_like",
                                           "fill_zeros_like", "real",
                                           "scale",           "sum",
                                           "transpose",       "transpose2"};

// Why a table cannot take the place of the grad maker. Empty if it can.
std::string WhyMakerMustRun(const OperatorPlan& forward,
                            const OperatorPlan* gradient) {
  if (gradient == nullptr)
    return "its grad maker builds the gradient from other operators";
  const GradientFacts& made = forward.facts->gradients.front();
  for (const std::string& attribute : made.computed_attributes) {
    if (gradient->signature.Find({Argument::Kind::kAttribute, attribute}) !=
        nullptr)
      return "its grad maker computes attribute " + attribute;
  }
  return made.only_passes_on ? "" : "its grad maker computes the slots";
}

}  // namespace

std::vector<Parameter> PassedTo(const OperatorPlan& plan) {
  std::vector<Parameter> passed = plan.signature.parameters;
  llvm::append_range(passed, plan.signature.value_tensors);
  if (!plan.package_checks) return passed;
  for (const std::vector<Parameter>& each : plan.package_checks->input_checks)
    llvm::append_range(passed, each);
  return passed;
}

PackageGradients::PackageGradients(std::list<OperatorPlan>* plans) {
  for (OperatorPlan& plan : *plans) by_name_[plan.name] = &plan;
}

OperatorPlan* PackageGradients::Runnable(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() && (found->second->HasPortedKernel() ||
                                     !found->second->hosting.possible.empty())
             ? found->second
             : nullptr;
}

PackageGradients::Choice PackageGradients::Choose(
    const OperatorPlan& plan) const {
  if (!plan.facts->has_gradient) {
    return plan.HasOpMaker() ? Choice()
                             : Choice{GradientKind::kMissing,
                                      {},
                                      plan.name + " has no grad maker"};
  }
  OperatorPlan* own = Runnable(plan.backward);
  if (!plan.backward.empty() && own == nullptr)
    return {GradientKind::kMissing, {}, plan.backward + " was refused"};
  const std::string why_maker_runs = WhyMakerMustRun(plan, own);
  if (why_maker_runs.empty()) return {GradientKind::kPassedOn, {own}};
  if (!plan.hosting.can_host_maker)
    return {GradientKind::kMissing, {}, why_maker_runs + ", and is not hosted"};

  Choice choice{GradientKind::kHosted};
  std::vector<std::string> lacking;
  for (const std::string& type : plan.facts->made_types) {
    if (OperatorPlan* made = Runnable(type)) {
      choice.made.push_back(made);
    } else if (!llvm::is_contained(kPaddlesOperators, type)) {
      lacking.push_back(type);
    }
  }
  if (lacking.empty()) return choice;
  choice.reason = StrCat("its grad maker makes ", StrJoin(lacking, " and "),
                         ", which the package lacks");
  if (lacking.size() == plan.facts->made_types.size())
    choice.kind = GradientKind::kMissing;
  return choice;
}

std::set<const OperatorPlan*> PackageGradients::Reached() const {
  llvm::SetVector<const OperatorPlan*> reached;
  for (const auto& [name, plan] : by_name_) {
    if (Runnable(name) != nullptr && plan->HasOpMaker()) reached.insert(plan);
  }
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const OperatorPlan* made : Choose(*reached[next]).made)
      reached.insert(made);
  }
  return {reached.begin(), reached.end()};
}

}  // namespace fluid2phi
