// The passes over one parsed file that `rewrite` needs.
#pragma once

#include <vector>

#include "clang/Lex/Preprocessor.h"
#include "facts/rules.h"
#include "parse/unit.h"

namespace fluid2phi {

// Macros that have a rule, and arguments that macros quote or paste.
void WatchMacroUses(clang::Preprocessor& preprocessor, const Rules& rules,
                    Unit* unit);
// These take the user's top-level declarations.
void FindUses(const std::vector<clang::Decl*>& declarations, const Rules& rules,
              Unit* unit);
void FindBindings(const std::vector<clang::Decl*>& declarations,
                  const Rules& rules, Unit* unit);
// For `port`: adds the edits and the problems that safe_list.h calls for.
void GuardPort(const std::vector<clang::Decl*>& declarations,
               const Rules& rules, Unit* unit);

}  // namespace fluid2phi
