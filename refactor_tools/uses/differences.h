// Where a fluid type and its phi twin behave differently: the code is made to
// mean the same, or the type stays.
#pragma once

#include "uses/value_flow.h"

namespace fluid2phi {

void GuardCall(const Invocation& call, Survey* survey);
void GuardDeclaration(const clang::Decl& declaration, Survey* survey);

}  // namespace fluid2phi
