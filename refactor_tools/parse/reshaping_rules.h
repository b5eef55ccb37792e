// The changes that a new name is not enough for.
#pragma once

#include "parse/ast_queries.h"
#include "parse/unit.h"

namespace fluid2phi {

// `function` holds the call, and may be null.
void RewriteCall(const Call& call, const clang::FunctionDecl* function,
                 bool is_statement, Unit* unit);
// Data types and layouts are numbered differently in phi.
void RewriteCast(const clang::ExplicitCastExpr& cast, Unit* unit);
// A default DDim has one axis in fluid and none in phi.
void RewriteVariable(const clang::VarDecl& variable, Unit* unit);
// A kernel class that is carried as a helper is no OpKernel any more.
void RewriteKernelClass(const clang::CXXRecordDecl& record, Unit* unit);

}  // namespace fluid2phi
