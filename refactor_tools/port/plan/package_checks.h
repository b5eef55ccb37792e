// Ports what fluid's operator class did before InferShape, for a package: there
// is no such class inside Paddle to go on doing it.
#pragma once

#include "port/plan/operator_plan.h"

namespace fluid2phi {

// Sets the plan's package_checks, if it has any. `attributes` are those that a
// caller can set. False, with the problems in `plan`, if they cannot be ported.
bool PlanPackageChecks(const Program& program,
                       const std::set<std::string>& attributes,
                       HelperCollector* collector, OperatorPlan* plan);

}  // namespace fluid2phi
