// The changes that a new name is not enough for.
#pragma once

#include "syntax/ast_queries.h"
#include "syntax/cursor.h"
#include "syntax/unit.h"

namespace fluid2phi {

// Whether `object.method(a)` becomes a function's call, which takes the object.
bool MakesObjectAnArgument(StringRef method, clang::QualType object,
                           const Rules& rules);
// The cursor is at the call.
void PortCall(const Call& call, Cursor* cursor);
// Data types and layouts are numbered differently in phi.
void PortCast(const clang::ExplicitCastExpr& cast, Unit* unit);
// A default DDim has one axis in fluid and none in phi.
void PortVariable(const clang::VarDecl& variable, Unit* unit);
// phi numbers its types differently, and they do not turn into numbers by
// themselves.
void PortTypeComparison(const clang::BinaryOperator& comparison, Unit* unit);
void PortTypeLabels(const clang::SwitchStmt& choice, Unit* unit);

}  // namespace fluid2phi
