#pragma once

#include <string>

namespace fluid2phi {

// Prints what is there and what is not. Returns 1 if porting or verifying on
// the CPU lacks something, and else 0.
int Doctor(const std::string& python);

}  // namespace fluid2phi
