// Where a fluid type and phi's counterpart differ, the code is edited to mean
// the same, or the type stays.
#pragma once

#include "rewrite/analysis/value_flow.h"

namespace fluid2phi {

// Applies safe_list.h. Some of its rules depend on who calls the code, which
// the two functions below must have been told: each expression that is no
// callee's name, and main().
void HandleUnsafeUses(const std::vector<clang::Decl*>& declarations,
                      UseFinder* finder);
void FollowControl(const clang::Expr& expression, UseFinder* finder);
void NoteMain(const clang::FunctionDecl& function, UseFinder* finder);

// The rest is about how names are looked up, and what the result would call.
void GuardCall(const Invocation& call, UseFinder* finder);
// For a call that only its arguments' namespace finds. `use` is set if a rule
// renames it.
void GuardLookup(const Invocation& call, std::optional<Id> use,
                 UseFinder* finder);
void GuardDeclaration(const clang::Decl& declaration, UseFinder* finder);

}  // namespace fluid2phi
