#include "port/plan/paddle_plan.h"

#include "base/quoting.h"
#include "port/plan/package_checks.h"

namespace fluid2phi {
namespace {

const DeclaredArgument* Declared(const OperatorPlan& plan,
                                 const Argument& argument) {
  const auto found = llvm::find_if(
      plan.facts->arguments,
      [&](const DeclaredArgument& each) { return each.argument == argument; });
  return found != plan.facts->arguments.end() ? &*found : nullptr;
}

bool IsCustomAttributeType(AttributeType type) {
  using Element = AttributeType::Element;
  if (!type.is_list()) return type.is_known();
  return type.depth == 1 && type.element != Element::kBool &&
         type.element != Element::kDouble;
}

// Each of these says why not, or nothing.
std::string ObstacleOfAttribute(const OperatorPlan& forward,
                                const Argument& attribute) {
  const DeclaredArgument* declared = Declared(forward, attribute);
  if (declared == nullptr)
    return StrCat("it reads attribute ", attribute.name,
                  ", which the OpMaker of ", forward.name, " does not declare");
  if (IsCustomAttributeType(declared->type)) return "";
  return StrCat("attribute ", attribute.name, " is a ", declared->type.Cpp(),
                ", which a custom operator cannot take");
}

std::string ObstacleOfGradientSlot(const OperatorPlan& gradient,
                                   const Parameter& slot) {
  const DeclaredArgument* made = MadeSlot(gradient, slot.argument);
  if (made == nullptr) return "";
  const bool is_input_gradient =
      made->is_gradient && made->origin.kind == Argument::Kind::kInput;
  if (!made->origin.name.empty() && is_input_gradient == slot.is_output())
    return "";
  return StrCat(
      "its ", slot.is_input() ? "input " : "output ", slot.argument.name,
      slot.is_input() ? " is no input, output or output's gradient of "
                      : " is not the gradient of an input of ",
      gradient.forward->name);
}

std::string ObstacleOfGradient(const OperatorPlan& plan) {
  const OperatorPlan& forward = *plan.forward;
  if (forward.forward != nullptr)
    return "the package has no gradients of the second order";
  if (!forward.HasPortedKernel())
    return StrCat("it is only reached through ", forward.name,
                  ", which is not in the package");
  for (const std::string& attribute :
       forward.facts->gradients.front().computed_attributes) {
    if (plan.signature.Find({Argument::Kind::kAttribute, attribute}) != nullptr)
      return StrCat("its grad maker computes attribute ", attribute,
                    ", and Paddle only passes attributes on");
  }
  return "";
}

// All that the wrapper passes to the plan's functions.
std::vector<Parameter> PassedTo(const OperatorPlan& plan) {
  std::vector<Parameter> passed = plan.signature.parameters;
  llvm::append_range(passed, plan.signature.value_tensors);
  if (!plan.package_checks) return passed;
  for (const std::vector<Parameter>& each : plan.package_checks->input_checks)
    llvm::append_range(passed, each);
  return passed;
}

bool Reads(const OperatorPlan* plan, const Argument& argument) {
  return plan != nullptr &&
         llvm::any_of(PassedTo(*plan), [&argument](const Parameter& each) {
           return each.argument == argument;
         });
}

void RefuseKernels(OperatorPlan* plan) {
  for (auto& kernel : plan->kernels) kernel.second.function.reset();
}

std::string ObstacleOf(const OperatorPlan& plan) {
  if (!plan.infer_meta)
    return "its InferShape is not ported, and Paddle cannot run a fluid one";
  const bool is_gradient = plan.forward != nullptr;
  if (!is_gradient && plan.facts->maker.file.empty())
    return "it has no OpMaker, and no grad maker was seen to make it";
  if (plan.signature.OfKind(Argument::Kind::kOutput).empty())
    return "it has no output, which a custom operator needs";
  std::string obstacle = is_gradient ? ObstacleOfGradient(plan) : "";
  for (const Parameter& each : PassedTo(plan)) {
    if (!obstacle.empty()) break;
    if (each.is_attribute()) {
      obstacle = ObstacleOfAttribute(is_gradient ? *plan.forward : plan,
                                     each.argument);
    } else if (each.tensor_class == TensorClass::kRows) {
      obstacle = each.argument.name +
                 " holds SelectedRows, which a custom operator cannot";
    } else if (is_gradient) {
      obstacle = ObstacleOfGradientSlot(plan, each);
    } else if (each.is_output() && each.list) {
      obstacle = StrCat("output ", each.argument.name,
                        " is a list, which a custom operator cannot return");
    }
  }
  return obstacle;
}

PaddleFunction FunctionOf(const OperatorPlan& plan,
                          const OperatorPlan* gradient) {
  PaddleFunction function{&plan, gradient};
  std::set<std::string> taken;
  for (const Parameter& each : plan.signature.parameters)
    taken.insert(each.name);
  for (const DeclaredArgument& declared : plan.facts->arguments) {
    if (function.Find(declared.argument) != nullptr) continue;
    const Parameter* known = plan.signature.Find(declared.argument);
    const bool is_attribute =
        declared.argument.kind == Argument::Kind::kAttribute;
    if (is_attribute && !Reads(&plan, declared.argument) &&
        !Reads(gradient, declared.argument))
      continue;
    Parameter parameter = known != nullptr ? *known : FromOpMaker(declared);
    parameter.type = declared.type;
    if (known == nullptr) {
      parameter.name = SnakeCase(declared.argument.name);
      while (!taken.insert(parameter.name).second)
        parameter.name += is_attribute ? "_attr" : "_in";
    }
    (is_attribute           ? function.attributes
     : parameter.is_input() ? function.inputs
                            : function.outputs)
        .push_back(std::move(parameter));
  }
  return function;
}

}  // namespace

const Parameter* PaddleFunction::Find(const Argument& argument) const {
  const Parameter* known = plan->signature.Find(argument);
  const Argument& named = known != nullptr ? known->argument : argument;
  for (const Parameter& each :
       llvm::concat<const Parameter>(inputs, attributes, outputs)) {
    if (each.argument == named) return &each;
  }
  return nullptr;
}

const DeclaredArgument* MadeSlot(const OperatorPlan& gradient,
                                 const Argument& slot) {
  for (const DeclaredArgument& made :
       gradient.forward->facts->gradients.front().slots) {
    if (made.argument == slot) return &made;
  }
  return nullptr;
}

void PlanForPackage(const Program& program,
                    const std::map<std::string, DeclaredPairs>& declared,
                    HelperCollector* collector,
                    std::list<OperatorPlan>* plans) {
  for (OperatorPlan& plan : *plans) {
    if (!plan.HasPortedKernel()) continue;
    std::set<std::string> attributes;
    for (const OperatorPlan& each : *plans) {
      if (&each != &plan && each.forward != &plan) continue;
      for (const Parameter& attribute :
           each.signature.OfKind(Argument::Kind::kAttribute))
        attributes.insert(attribute.argument.name);
    }
    // The report gives the first problem as the cause.
    const std::vector<Problem> earlier = std::exchange(plan.problems, {});
    const auto pairs = declared.find(plan.name);
    if (!PlanPackageChecks(program, attributes, collector, &plan) ||
        !PlanOutputStarts(
            pairs != declared.end() ? pairs->second : DeclaredPairs(), &plan))
      RefuseKernels(&plan);
    llvm::append_range(plan.problems, earlier);
    // The package makes these checks itself.
    llvm::erase_if(plan.notes, [&plan](const Problem& note) {
      return llvm::is_contained(plan.facts->checks.notes, note);
    });
  }
}

bool RefuseWhatPaddleLacks(std::list<OperatorPlan>* plans) {
  bool refused_any = false;
  // A gradient may stand before its operator.
  for (bool refused = true; std::exchange(refused, false);) {
    for (OperatorPlan& plan : *plans) {
      const std::string obstacle =
          plan.HasPortedKernel() ? ObstacleOf(plan) : "";
      if (obstacle.empty()) continue;
      plan.problems.insert(plan.problems.begin(),
                           {plan.where, Diag::kNotInPaddle, obstacle});
      RefuseKernels(&plan);
      refused_any = refused = true;
    }
  }
  return refused_any;
}

std::vector<PaddleFunction> PlanPaddleFunctions(
    std::list<OperatorPlan>* plans) {
  std::map<const OperatorPlan*, const OperatorPlan*> gradients;
  for (const OperatorPlan& plan : *plans) {
    if (plan.HasPortedKernel()) gradients[plan.forward] = &plan;
  }
  std::vector<PaddleFunction> functions;
  for (OperatorPlan& plan : *plans) {
    if (!plan.HasPortedKernel() || plan.forward != nullptr) continue;
    if (functions.emplace_back(FunctionOf(plan, gradients[&plan]))
            .lacks_gradient())
      plan.notes.push_back({plan.where, Diag::kNoPaddleGradient,
                            "its gradient is not in the package, so a backward "
                            "pass through it raises an error"});
  }
  return functions;
}

}  // namespace fluid2phi
