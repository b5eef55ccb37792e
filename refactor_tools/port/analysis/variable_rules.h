// A Variable becomes a phi::TensorBase, which is a dense tensor or
// SelectedRows.
#pragma once

#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

// What a Variable is asked for as. Bare is fluid's Tensor without LoD, which
// `Get` accepts for a dense variable and `IsType` does not.
enum class TensorKind { kDense, kBare, kRows, kArray, kOther };
TensorKind TensorKindOf(clang::QualType type);

// Whether it is an enumerator such as LOD_TENSOR, and not one such as FP32.
bool NamesVariableKind(const clang::Expr& expression);
// Whether the function, or one of the user's that it calls, names SelectedRows.
bool DealsWithRows(const clang::FunctionDecl& function, Unit* unit);

// The members of a Variable wherever it came from.
void PortVariableCall(const Call& call, Unit* unit);

}  // namespace fluid2phi
