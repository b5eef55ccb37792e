// Parses the rewritten files before anything is written. Where one no longer
// compiles, links or chooses the same functions, the nearest edits are taken
// back, until all pass.
#pragma once

#include "rewrite/plan/includes.h"

namespace fluid2phi {

Rewritten RewriteWhatPasses(const TreeUses& all_uses, const Rules& rules,
                            Decisions* decisions, SourceTree* tree,
                            Parser* parser);

}  // namespace fluid2phi
