#pragma once

#include <vector>
#include "report/report.h"
#include "tree/locked_tree.h"

namespace fluid2phi {

// Adds the changes to the report, as diffs.
void ReportChanges(const std::vector<FileChange>& changes,
                   const LockedTree& locked, Report* report);

}  // namespace fluid2phi
