#pragma once

#include "frontend/parser.h"
#include "report/report.h"
#include "tree/locked_tree.h"

namespace fluid2phi {

enum class RewriteMode { kPrintDiff, kWrite, kCheck };

// Returns the exit status.
int Rewrite(RewriteMode mode, const std::string& python, SourceTree* tree,
            Parser* parser, LockedTree* locked, Report* report);

}  // namespace fluid2phi
