// A port is one library, in which the linker keeps one of each inline function
// and template instance, though the originals may have been built apart.
#pragma once

#include <list>

#include "plan/operator_plan.h"

namespace fluid2phi {

// Refuses the kernels and InferMetas that need two versions of one helper.
void RefuseClashes(const Program& program, std::list<OperatorPlan>* plans);

}  // namespace fluid2phi
