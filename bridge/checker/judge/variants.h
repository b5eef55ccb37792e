// Other ways to make the same call.
#pragma once

#include <vector>

#include "checker/inputs/random.h"
#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

// With all sizes known, and with some at -1.
std::vector<Case> BuildTimeVariants(const Case& call, Random* random);
// In place, into used outputs, and with inputs on other devices.
std::vector<Case> RunTimeVariants(const Subject& subject, const Case& call,
                                  const Outcome& original, Random* random);
// With a shape or an integer that no forward run gives, to reach a gradient's
// own checks.
Case DamagedVariant(const OperatorFacts& op, Case call, Random* random);

}  // namespace fluid2phi::checker
