// Where a fluid type and its phi twin differ: the code is made to mean the
// same, or the type stays.
#pragma once

#include "rewrite/analysis/value_flow.h"

namespace fluid2phi {

// Applies safe_list.h. Some of its rules depend on who calls the code, which
// the two functions below must have been told: each expression that is no
// callee's name, and main().
void HoldDoubtfulUses(const std::vector<clang::Decl*>& declarations,
                      Survey* survey);
void FollowControl(const clang::Expr& expression, Survey* survey);
void NoteMain(const clang::FunctionDecl& function, Survey* survey);

// The rest is about how names are looked up, and what the result would call.
void GuardCall(const Invocation& call, Survey* survey);
// For a call that only its arguments' namespace finds. `use` is set if a rule
// renames it.
void GuardLookup(const Invocation& call, std::optional<Id> use, Survey* survey);
void GuardDeclaration(const clang::Decl& declaration, Survey* survey);

}  // namespace fluid2phi
