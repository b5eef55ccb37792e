// Says whose fault it is that a file does not parse, and what would mend it.
#pragma once

#include <string>

#include "facts/facts.h"

namespace fluid2phi {

std::string AdviceOn(const ParseError& error, Backend backend);

// What to write instead, if the error is about something that the installed
// CUDA has dropped. Else null.
const char* SuccessorInCuda(const ParseError& error, Backend backend);

}  // namespace fluid2phi
