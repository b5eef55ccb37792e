// Tells code that only builds the text of an error or a log. A port has no
// names of variables, and there it can give the slot's name instead.
#pragma once

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

bool IsErrorMessage(const clang::Stmt& statement);
inline bool IsLogMacro(StringRef name) {
  return name == "VLOG" || name == "LOG";
}

// Whether the expression is passed to a function of the user's which only puts
// it into messages. `around` is of the function that holds the expression.
bool IsArgumentForMessages(const clang::Expr& expression,
                           const Constants& around, Unit* unit);

}  // namespace fluid2phi
