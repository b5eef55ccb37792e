#pragma once

#include "command/options.h"

namespace fluid2phi {

// Prints what is there and what is not. Returns 1 if porting or verifying on
// the CPU lacks something, and else 0.
int Doctor(const Options& options);

}  // namespace fluid2phi
