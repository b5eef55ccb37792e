#pragma once

#include "command/options.h"
#include "command/report.h"
#include "tree/locked_tree.h"

namespace fluid2phi {

// Returns the exit status.
int Rewrite(const Options& options, LockedTree* locked, Report* report);

// Adds the changes to the report, as diffs.
void ReportChanges(const std::vector<FileChange>& changes,
                   const LockedTree& locked, Report* report);

}  // namespace fluid2phi
