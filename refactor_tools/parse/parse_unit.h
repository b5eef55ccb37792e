// Parses one source file in this process.
#pragma once

#include <functional>

#include "facts/parse_request.h"

namespace fluid2phi {

// Calls `finish` as soon as the answer is known. It must not return.
using Finish = std::function<void(const UnitFacts&)>;
void ParseUnit(const ParseRequest& request, const Finish& finish);

}  // namespace fluid2phi
