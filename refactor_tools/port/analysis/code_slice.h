// Which statements of a function a piece of its code depends on.
#pragma once

#include <vector>

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

using Variables = llvm::DenseSet<const clang::VarDecl*>;

// Adds the local variables that the statement names.
void AddLocalsNamedIn(const clang::Stmt* statement, Variables* variables);
// Whether the statement declares one of the variables, or may change one.
bool MaySet(const clang::Stmt& statement, const Variables& variables,
            const clang::ParentMap& parents);
// The statements that run before `value`, in their order, and give the
// variables in it their values.
std::vector<const clang::Stmt*> StatementsThatPrepare(
    const clang::Expr& value, const clang::FunctionDecl& function);
// With its semicolon, and a macro's call taken whole.
Span StatementSpan(const clang::Stmt& statement, Unit* unit);

}  // namespace fluid2phi
