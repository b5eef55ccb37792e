// Once a function has been added to a fork's phi, files that were right before
// stop compiling: a call of fluid's function of that name becomes ambiguous,
// and a file's own copy becomes a redefinition.
#pragma once

#include "rewrite/plan/tree_uses.h"

namespace fluid2phi {

// Qualifies such calls and removes such copies, in the text that the tree is
// read with from now on. Returns whether there were any.
bool MendCollisions(const TreeUses& all_uses, SourceTree* tree, Parser* parser);

}  // namespace fluid2phi
