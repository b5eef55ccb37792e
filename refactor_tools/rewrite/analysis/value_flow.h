// Follows values from where they are made to where they are used, and records
// which types must therefore change together.
#pragma once

#include "rewrite/analysis/use_finder.h"

namespace fluid2phi {

// `value` initialises or is assigned to something of `type`, known as `target`.
// With `is_brief`, a converted temporary would live long enough.
void FlowInto(const clang::Expr& value, clang::QualType type, int family,
              Id target, UseFinder* finder, bool is_brief = false);

// `{}`, which has the type of whatever takes it.
bool IsEmptyBraces(const clang::Expr& value);

// For any expression but a call.
void FollowExpression(const clang::Expr& expression, UseFinder* finder);
void FollowStatement(const clang::Stmt& statement, UseFinder* finder);
void FollowDeclaration(const clang::Decl& declaration, UseFinder* finder);

// Ties a written type to the user's templates and aliases that it goes through.
// `owner` gives the node of what has the type.
void FollowType(clang::TypeLoc type, llvm::function_ref<Id(int family)> owner,
                UseFinder* finder);

// `use` is set if a rule replaces the callee.
void FollowCall(const Invocation& call, std::optional<Id> use,
                UseFinder* finder);

}  // namespace fluid2phi
