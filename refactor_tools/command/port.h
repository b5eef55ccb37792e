#pragma once

#include "command/options.h"
#include "command/report.h"

namespace fluid2phi {

// Ports options.paths into options.output. Returns whether anything was
// written.
bool Port(const Options& options, Report* report);

}  // namespace fluid2phi
