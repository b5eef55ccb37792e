// A port is one library, in which the linker keeps one of each inline function
// and template instance, though the originals may have been built apart.
#pragma once

#include <list>

#include "port/plan/operator_plan.h"

namespace fluid2phi {

// Helpers of one name from different files get a namespace each. The kernels
// and InferMetas that need two versions of the same text are refused.
void ResolveClashes(const Program& program, HelperCollector* collector,
                    std::list<OperatorPlan>* plans);

// For each group of whole units, the number of the first library that can hold
// it, so that no library has two versions of one symbol.
std::vector<size_t> SpreadOverLibraries(
    const Program& program,
    const std::vector<std::vector<const UnitFacts*>>& groups);

}  // namespace fluid2phi
