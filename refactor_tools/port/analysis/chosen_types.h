// Finds the rule for an output whose element type a branch or a trait picks.
#pragma once

#include "port/analysis/passes.h"

namespace fluid2phi {

// Nothing unless the kernel's own type, or one attribute, decides it.
std::optional<SlotType> ChosenType(const Argument& output,
                                   const std::vector<RegisteredKernel>& classes,
                                   Unit* unit);

}  // namespace fluid2phi
