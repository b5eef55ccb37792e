#pragma once

#include "verify/line_counts.h"
#include "verify/line_coverage.h"

namespace fluid2phi {

// Adds the lines of the kernel that ran and of all helpers that it can call,
// whether they ran or not. Error paths, and code that only other operators can
// reach, are left out.
void AddOriginalLines(const LineCounts& counts, LineCoverage* coverage);

}  // namespace fluid2phi
