#pragma once

#include "rewrite/plan/tree_uses.h"

namespace fluid2phi {

// FindTreeUses for a tree that is read with its own headers. It first fits the
// tree's rules to those. It also parses the #if branches of each of Paddle's
// switches whose libraries are installed.
TreeUses FindForkUses(SourceTree* tree, Parser* parser);

}  // namespace fluid2phi
