// Whether code ends in an error.
#pragma once

#include "syntax/ast_queries.h"

namespace fluid2phi {

// Whether this very node raises: a throw, or a call or a temporary that does
// not return.
bool Raises(const clang::Stmt& statement);
// Whether running the statement cannot but reach such a node.
bool AlwaysRaises(const clang::Stmt* statement);
// The same for a kernel's function, in which every place is the CPU.
bool AlwaysThrowsOnCpu(const clang::FunctionDecl& function);

}  // namespace fluid2phi
