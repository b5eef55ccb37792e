// Counts each use under its rule, and explains each that stays.
#pragma once

#include "report/report.h"
#include "rewrite/plan/includes.h"

namespace fluid2phi {

void CountUses(const Decisions& decisions, const UnparsedCode& unparsed,
               const Rewritten& rewritten, const Rules& rules, bool explain,
               SourceFiles* files, Report* report);

// The branches that no parse saw.
void ReportBranches(const UnparsedCode& unparsed, SourceFiles* files,
                    Report* report);

// Gives every input file an outcome, which is `read_outcome` if it was read.
void ReportOutcomes(const TreeUses& all_uses, Outcome read_outcome,
                    const SourceTree& tree, Report* report);

}  // namespace fluid2phi
