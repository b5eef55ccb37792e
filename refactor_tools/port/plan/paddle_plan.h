// Ported operators as custom operators of the Paddle wheel.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "port/plan/operator_plan.h"
#include "port/plan/output_starts.h"

namespace fluid2phi {

// A Python function, and the custom operator that it calls.
struct PaddleFunction {
  const OperatorPlan* plan = nullptr;
  // Null if the package has none.
  const OperatorPlan* gradient = nullptr;
  // What the OpMaker declares, in its order. Each has a name of its own, and an
  // attribute has its declared type.
  std::vector<Parameter> inputs, attributes, outputs;

  // Null if the function has no such parameter.
  const Parameter* Find(const Argument& argument) const;
  // Whether the original has a gradient, and the package does not.
  bool lacks_gradient() const {
    return gradient == nullptr && plan->facts->has_gradient;
  }
};

// Where a gradient's slot comes from or goes. Null if its maker leaves it out.
const DeclaredArgument* MadeSlot(const OperatorPlan& gradient,
                                 const Argument& slot);

// Plans the checks and the in-place outputs of each ported operator, and
// refuses those for which that fails. `declared` is by operator.
void PlanForPackage(const Program& program,
                    const std::map<std::string, DeclaredPairs>& declared,
                    HelperCollector* collector, std::list<OperatorPlan>* plans);
// Refuses the operators that a custom operator cannot express. Returns whether
// there were any.
bool RefuseWhatPaddleLacks(std::list<OperatorPlan>* plans);
// After that, and once: it adds notes to the plans.
std::vector<PaddleFunction> PlanPaddleFunctions(std::list<OperatorPlan>* plans);

}  // namespace fluid2phi
