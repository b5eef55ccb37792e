// A port has its own copy of each variable that it carries. That is only right
// if the copies cannot come to differ, or if nothing else uses the original.
#pragma once

#include <optional>

#include "port/plan/helper_collector.h"

namespace fluid2phi {

// The chunks of `unit` that act on the state when the program starts.
std::vector<const Chunk*> InitialisersOf(const Program& program,
                                         const UnitFacts& unit,
                                         const State& state);

// `carried` is all that goes with the function in the chunk `home`.
std::optional<Problem> WhyNotCopied(const Program& program, const State& state,
                                    const Chunk* home, const Carried& carried);

// A port has the default of the framework's flag in its place.
std::optional<Problem> WhyNotDefault(const Program& program, Backend backend,
                                     const std::string& flag, const Span& use);

}  // namespace fluid2phi
