#include "port/plan/paddle_plan.h"

#include "base/quoting.h"
#include "llvm/ADT/SetOperations.h"
#include "port/plan/package_checks.h"
#include "port/plan/package_gradients.h"

namespace fluid2phi {
namespace {

const OperatorPlan& RootOf(const OperatorPlan& plan) {
  return plan.forward != nullptr ? RootOf(*plan.forward) : plan;
}

bool IsComputedFor(const OperatorPlan& plan, const std::string& attribute) {
  return plan.forward != nullptr &&
         (plan.forward->facts->gradients.front().computed_attributes.count(
              attribute) > 0 ||
          IsComputedFor(*plan.forward, attribute));
}

// Each of these says why not, or nothing.
std::string ObstacleOfAttribute(const OperatorPlan& plan,
                                const Parameter& attribute) {
  const std::string& name = attribute.argument.name;
  const OperatorPlan& root = RootOf(plan);
  // Its grad maker then runs, and gives it what it gave in fluid.
  if (!root.HasOpMaker() || IsComputedFor(plan, name)) return "";
  const auto declared =
      llvm::find_if(root.facts->arguments, [&](const DeclaredArgument& each) {
        return each.argument == attribute.argument;
      });
  if (declared == root.facts->arguments.end())
    return StrCat("it reads attribute ", name, ", which the OpMaker of ",
                  root.name, " does not declare");
  return declared->type.is_known()
             ? ""
             : StrCat("Python cannot pass its attribute ", name);
}

std::string ObstacleOfPort(const OperatorPlan& plan) {
  if (!plan.infer_meta)
    return "its InferShape is not ported, and a ported kernel needs that";
  for (const Parameter& each : PassedTo(plan)) {
    std::string obstacle =
        each.is_attribute() ? ObstacleOfAttribute(plan, each)
        : each.tensor_class == TensorClass::kRows
            ? each.argument.name +
                  " holds SelectedRows, which only an original "
                  "takes in a package"
            : "";
    if (!obstacle.empty()) return obstacle;
  }
  return "";
}

std::string WhyUnreached(const OperatorPlan& plan,
                         const PackageGradients& gradients,
                         const std::set<const OperatorPlan*>& reached) {
  if (plan.forward == nullptr)
    return "it has no OpMaker, and no grad maker in the package makes it";
  return StrCat("it is only reached through ", plan.forward->name,
                reached.count(plan.forward) > 0
                    ? ": " + gradients.Choose(*plan.forward).reason
                    : ", which is not in the package");
}

void RefuseKernels(OperatorPlan* plan) {
  for (auto& kernel : plan->kernels) kernel.second.function.reset();
}

// The report gives the first problem as the cause.
void Refuse(const std::string& obstacle, OperatorPlan* plan) {
  plan->problems.insert(plan->problems.begin(),
                        {plan->where, Diag::kNotInPaddle, obstacle});
  RefuseKernels(plan);
}

// Refuses the kernels whose outputs' starts are unknown. A CPU kernel that
// shows its own is not held back by a CUDA kernel that does not.
void PlanStartsOrRefuse(const DeclaredPairs& declared, OperatorPlan* plan) {
  const std::vector<Problem> notes = plan->notes;
  if (PlanOutputStarts(declared, plan)) return;
  const auto cpu = plan->kernels.find(Backend::kCpu);
  const auto gpu = plan->kernels.find(Backend::kGpu);
  if (cpu != plan->kernels.end() && gpu != plan->kernels.end() &&
      !cpu->second.facts->only_throws) {
    gpu->second.function.reset();
    plan->hosting.possible.erase(Backend::kGpu);
    plan->output_starts.clear();
    plan->notes = notes;
    const std::vector<Problem> causes = plan->problems;
    const bool serves_cpu = PlanOutputStarts(declared, plan);
    plan->problems = causes;
    if (serves_cpu) return;
  }
  RefuseKernels(plan);
  plan->hosting = {};
}

// Those that it or any of its gradients reads.
std::set<std::string> AttributesRead(const OperatorPlan& plan,
                                     const std::list<OperatorPlan>& plans) {
  std::set<std::string> attributes;
  for (const OperatorPlan& each : plans) {
    if (&each != &plan && &RootOf(each) != &plan) continue;
    for (const Parameter& passed : PassedTo(each)) {
      if (passed.is_attribute()) attributes.insert(passed.argument.name);
    }
  }
  return attributes;
}

void ChooseHostedKernels(HostMode mode, OperatorPlan* plan) {
  for (const Backend backend : plan->hosting.possible) {
    if (mode == HostMode::kAll || plan->kernels.count(backend) == 0 ||
        !plan->kernels.at(backend).function)
      plan->hosting.backends.insert(backend);
  }
}

// The maker runs where it must, and where it feeds an original, which may read
// any attribute. Returns whether anything was added.
bool HostGradMaker(const PackageGradients::Choice& choice, OperatorPlan* plan) {
  Backends& needed = plan->hosting.maker_for;
  bool has_grown = choice.kind == GradientKind::kHosted &&
                   needed.insert(Backend::kCpu).second;
  for (OperatorPlan* made : choice.made) {
    HostingPlan& hosting = made->hosting;
    // An ordinary operator gets its defaults from its own OpMaker.
    if (made->HasOpMaker() && hosting.can_host_maker)
      has_grown |= hosting.maker_for.insert(Backend::kCpu).second;
    for (const Backends& each : {hosting.backends, hosting.maker_for})
      has_grown |= llvm::set_union(needed, each);
  }
  return has_grown;
}

}  // namespace

const Parameter* PaddleFunction::Find(const Argument& argument) const {
  for (const Parameter& each :
       llvm::concat<const Parameter>(inputs, attributes, outputs)) {
    if (each.argument == argument) return &each;
  }
  return nullptr;
}

std::string PaddleFunction::KeywordOf(const Parameter& output) const {
  if (!output.list && !output.optional) return "";
  return Unused((output.list ? "num_" : "with_") + output.name);
}

std::string PaddleFunction::Unused(std::string name) const {
  while (llvm::any_of(
      llvm::concat<const Parameter>(inputs, attributes),
      [&name](const Parameter& each) { return each.name == name; }))
    name += '_';
  return name;
}

PaddleFunction FunctionOf(const OperatorPlan& plan,
                          const std::list<OperatorPlan>& plans) {
  const std::set<std::string> read = AttributesRead(plan, plans);
  // What the porter did not understand may read any attribute.
  const bool takes_all = !plan.HasPortedKernel();
  PaddleFunction function;
  std::set<std::string> taken;
  for (const Parameter& each : plan.signature.parameters)
    taken.insert(each.name);
  for (const DeclaredArgument& declared : plan.facts->arguments) {
    if (function.Find(declared.argument) != nullptr) continue;
    const Parameter* known = plan.signature.Find(declared.argument);
    const bool is_attribute =
        declared.argument.kind == Argument::Kind::kAttribute;
    if (is_attribute &&
        (!declared.type.is_known() ||
         (!takes_all && read.count(declared.argument.name) == 0)))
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

void PlanForPackage(const Program& program,
                    const std::map<std::string, DeclaredPairs>& declared,
                    HelperCollector* collector,
                    std::list<OperatorPlan>* plans) {
  for (OperatorPlan& plan : *plans) {
    if (!plan.HasPortedKernel() && plan.hosting.possible.empty()) continue;
    // The report gives the first problem as the cause.
    const std::vector<Problem> earlier = std::exchange(plan.problems, {});
    const auto pairs = declared.find(plan.name);
    PlanStartsOrRefuse(
        pairs != declared.end() ? pairs->second : DeclaredPairs(), &plan);
    if (plan.HasPortedKernel() &&
        !PlanPackageChecks(program, AttributesRead(plan, *plans), collector,
                           &plan))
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
  for (OperatorPlan& plan : *plans) {
    const std::string obstacle =
        plan.HasPortedKernel() ? ObstacleOfPort(plan) : "";
    if (obstacle.empty()) continue;
    Refuse(obstacle, &plan);
    refused_any = true;
  }
  const PackageGradients gradients(plans);
  const std::set<const OperatorPlan*> reached = gradients.Reached();
  std::map<OperatorPlan*, std::string> unreached;
  for (OperatorPlan& plan : *plans) {
    if (reached.count(&plan) == 0 &&
        (plan.HasPortedKernel() || !plan.hosting.possible.empty()))
      unreached[&plan] = WhyUnreached(plan, gradients, reached);
  }
  for (const auto& [plan, obstacle] : unreached) {
    refused_any |= plan->HasPortedKernel();
    Refuse(obstacle, plan);
    plan->hosting = {};
  }
  return refused_any;
}

std::vector<PackagedOperator> PlanPackage(const Program& program, HostMode mode,
                                          std::list<OperatorPlan>* plans) {
  for (OperatorPlan& plan : *plans) ChooseHostedKernels(mode, &plan);
  const PackageGradients gradients(plans);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (OperatorPlan& plan : *plans)
      has_grown |=
          plan.IsInPackage() && HostGradMaker(gradients.Choose(plan), &plan);
  }
  std::vector<PackagedOperator> package;
  for (OperatorPlan& plan : *plans) {
    if (!plan.IsInPackage()) continue;
    const PackageGradients::Choice choice = gradients.Choose(plan);
    package.push_back({&plan, std::nullopt, choice.kind, choice.reason});
    if (!plan.HasOpMaker()) continue;
    package.back().function = FunctionOf(plan, *plans);
    if (!choice.reason.empty())
      plan.notes.push_back(
          {plan.where, Diag::kNoPaddleGradient,
           StrCat(
               "a backward pass through it ",
               choice.kind == GradientKind::kMissing ? "raises" : "may raise",
               " an error: ", choice.reason)});
  }
  AssignHostedLibraries(program, plans);
  return package;
}

}  // namespace fluid2phi
