// Fits the table of fluid's API to a fork. The table knows what Paddle 3's phi
// does, and a fork's phi may lack a name, spell it otherwise, or do something
// else under it. So a row only applies where the tree's own code shows that it
// is right.
#pragma once

#include "frontend/parser.h"

namespace fluid2phi {

// Each built-in row gets the tree's name and header, or a refusal. Throws
// CannotRun if the tree's framework does not parse.
std::vector<Rule> RulesForFork(SourceTree* tree, Parser* parser);

}  // namespace fluid2phi
