#pragma once

#include "rewrite/plan/tree_uses.h"

namespace fluid2phi {

// Adds the uses in code that a build only takes with one of Paddle's switches,
// such as PADDLE_WITH_NCCL. Most switches need a vendor's SDK, and if that is
// not installed, their code stays unparsed.
void AddSwitchedParses(const WantedFacts& wanted, SourceTree* tree,
                       Parser* parser, TreeUses* all_uses);

}  // namespace fluid2phi
