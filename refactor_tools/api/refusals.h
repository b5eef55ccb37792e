// The parts of fluid that are not ported, with what to do without them. They
// are listed in refusals.yaml, and fluid_names.txt says which header has each
// name.
#pragma once

#include <string>

#include "base/vocabulary.h"

namespace fluid2phi {

// Each gives a sentence with advice, or nothing if the list has no such entry.
// `header` is as it is included. `name` may lack its qualifiers.
std::string WhyHeaderIsRefused(StringRef header);
std::string WhyNameIsRefused(StringRef name);

}  // namespace fluid2phi
