// Finds the row of the table that a port applies to a name, and what its text
// needs.
#pragma once

#include "syntax/unit.h"

namespace fluid2phi {

// The row of the user's that renames what lookup found. Null if there is none.
const Rule* UsersRenameOf(const clang::NamedDecl& found, Unit* unit);
// The row of a flag of the framework, for which a port has the default. Null
// for anything else.
const Rule* FlagRowOf(const clang::NamedDecl& declaration, Unit* unit);

// Makes an edit whose text comes from the rule. A port cannot include the
// user's headers, so it carries what the text names from them.
void ReplaceByRule(const Rule& rule, Replacement replacement, Unit* unit);
// Gives the tokens the rule's name.
inline void RenameByRule(const Rule& rule, clang::SourceRange tokens,
                         Unit* unit) {
  ReplaceByRule(rule, {tokens, rule.to, {}, rule.includes}, unit);
}

}  // namespace fluid2phi
