// Where a fluid type and its phi twin behave differently: the code is made to
// mean the same, or the type stays.
#pragma once

#include "uses/value_flow.h"

namespace fluid2phi {

void GuardCall(const Invocation& call, Survey* survey);
// For a call that only its arguments' namespace finds. `use` is set if a rule
// renames it.
void GuardLookup(const Invocation& call, std::optional<Id> use, Survey* survey);
void GuardDeclaration(const clang::Decl& declaration, Survey* survey);

}  // namespace fluid2phi
