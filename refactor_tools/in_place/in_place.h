#pragma once

#include "command/options.h"
#include "command/report.h"
#include "tree/locked_tree.h"

namespace fluid2phi {

// Moves operators to phi within their tree. Returns the exit status.
int PortInPlace(const Options& options, LockedTree* locked, Report* report);

}  // namespace fluid2phi
