// Checks which kernels ran, and what the port's registration says of itself.
// Each function returns an empty text if all is well.
#pragma once

#include <functional>
#include <string>

#include "checker/judge/two_paths.h"

namespace fluid2phi::checker {

// Each kernel must come from its own library, and run where it was asked to.
std::string ProvenanceDifference(const Subject& subject, const Case& call,
                                 const Outcome& original, const Outcome& port);

// What the original makes of inputs that were cast to their declared types.
enum class CastEffect { kNone, kChangesResult, kFails };

// The registered types, and those declared for the arguments.
std::string RegistrationDifference(
    const Subject& subject, const Case& call, const Outcome& original,
    const KernelFacts& port,
    const std::function<CastEffect(const Case&)>& try_cast);

}  // namespace fluid2phi::checker
