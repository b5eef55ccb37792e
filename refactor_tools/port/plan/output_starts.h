// Which outputs fluid ran in place, and on which inputs. Inside Paddle every
// output is a new tensor, so those must be given their input's values.
#pragma once

#include <map>
#include <string>

#include "port/plan/operator_plan.h"

namespace fluid2phi {

// What a user's settings say: by output, its input or kStartsFromZeros.
using DeclaredPairs = std::map<std::string, std::string>;
inline constexpr char kStartsFromZeros[] = "zeros";

// As the wrapper and the checker spell it.
const char* NameOf(OutputStart::Sharing sharing);

// Sets the plan's output_starts, with a note for each that the result depends
// on. False, with the problems in `plan`, if a pair is needed and unknown.
bool PlanOutputStarts(const DeclaredPairs& declared, OperatorPlan* plan);

}  // namespace fluid2phi
