#pragma once

#include <optional>

#include "checker/case.h"
#include "checker/operator_facts.h"
#include "checker/random.h"

namespace fluid2phi::checker {

// The case that the forward operator's own grad maker makes of a forward run,
// with random output gradients and a random subset of gradients asked for.
// Empty if it makes no `gradient` operator of this run.
std::optional<Case> MakeGradientCase(const OperatorFacts& gradient,
                                     const Case& forward,
                                     const Outcome& forward_outcome,
                                     Random* random);

}  // namespace fluid2phi::checker
