// Which operators a package for Paddle holds, and in which form.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "port/plan/hosting.h"
#include "port/plan/operator_plan.h"
#include "port/plan/output_starts.h"

namespace fluid2phi {

// A Python function.
struct PaddleFunction {
  // What the OpMaker declares, in its order. Each has a name of its own, and an
  // attribute has its declared type.
  std::vector<Parameter> inputs, attributes, outputs;

  // Null if the function has no such parameter.
  const Parameter* Find(const Argument& argument) const;
  // The keyword that says whether an optional output is wanted, or how many
  // entries a list has. Empty for any other output.
  std::string KeywordOf(const Parameter& output) const;
  // `name`, with underscores until no input or attribute has it.
  std::string Unused(std::string name) const;
};

// Of an operator that has an OpMaker. `plans` has its gradients.
PaddleFunction FunctionOf(const OperatorPlan& plan,
                          const std::list<OperatorPlan>& plans);

// As Gradient::Kind of the package's wrapper/operator.h.
enum class GradientKind { kNone, kPassedOn, kHosted, kMissing };
FLUID2PHI_NAMES(GradientKind, "None", "PassedOn", "Hosted", "Missing")

struct PackagedOperator {
  const OperatorPlan* plan = nullptr;
  // A gradient operator has none.
  std::optional<PaddleFunction> function;
  GradientKind gradient = GradientKind::kNone;
  // Why the gradient is missing.
  std::string reason;
};

// Plans the checks and the in-place outputs of each operator, and refuses those
// for which that fails. `declared` is by operator.
void PlanForPackage(const Program& program,
                    const std::map<std::string, DeclaredPairs>& declared,
                    HelperCollector* collector, std::list<OperatorPlan>* plans);
// Refuses the ports that a package cannot call. Returns whether there were any.
bool RefuseWhatPaddleLacks(std::list<OperatorPlan>* plans);
// After that, and once: it decides what is hosted, and adds notes to the plans.
std::vector<PackagedOperator> PlanPackage(const Program& program, HostMode mode,
                                          std::list<OperatorPlan>* plans);

}  // namespace fluid2phi
