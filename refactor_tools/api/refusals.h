// The parts of fluid that are not ported, with what to do without them. They
// are listed in refusals.yaml. fluid_names.txt has a line for each header of
// Paddle 1.6 to 2.2, with its public names.
#pragma once

#include <string>

#include "base/vocabulary.h"

namespace fluid2phi {

// Each gives a sentence with advice, or nothing if the list has no such entry.
// `header` is as it is included. `name` is a macro, or is qualified.
std::string WhyHeaderIsRefused(StringRef header);
std::string WhyNameIsRefused(StringRef name);

// Whether it is refused, and no copy of it would work on the runtime.
bool NeedsFluidsLibrary(StringRef header);

}  // namespace fluid2phi
