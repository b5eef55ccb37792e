#pragma once

#include "command/options.h"
#include "command/report.h"

namespace fluid2phi {

// Says how far the tree is, and what stands in the way. Returns the exit
// status.
int Scan(const Options& options, Report* report);

}  // namespace fluid2phi
