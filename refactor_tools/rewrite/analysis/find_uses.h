// The passes over one parsed file that `rewrite` needs.
#pragma once

#include <vector>

#include "api/rules.h"
#include "clang/Lex/Preprocessor.h"
#include "syntax/unit.h"

namespace fluid2phi {

// Macros that have a rule, and arguments that macros quote or paste.
void WatchMacroUses(clang::Preprocessor& preprocessor, const Rules& rules,
                    Unit* unit);
// These take the user's top-level declarations.
void FindUses(const std::vector<clang::Decl*>& declarations, const Rules& rules,
              Unit* unit);
void FindBindings(const std::vector<clang::Decl*>& declarations,
                  const Rules& rules, Unit* unit);

}  // namespace fluid2phi
