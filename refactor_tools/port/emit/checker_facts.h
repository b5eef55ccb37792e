#pragma once

#include "llvm/Support/JSON.h"
#include "port/plan/operator_plan.h"

namespace fluid2phi {

// What the checker needs to make inputs for an operator: its slots, its
// attributes, the literals in its code, and the same of its forward operator.
json::Object CheckerFacts(const Program& program, const OperatorPlan& plan);

}  // namespace fluid2phi
