// Traces a data type, or an OpKernelType, back to the inputs, attributes and
// constants that it may come from.
#pragma once

#include <optional>
#include "facts/facts.h"
#include "syntax/ast_queries.h"

namespace fluid2phi {

// phi's enumerator for one of fluid's or phi's, such as `phi::DataType::INT64`.
std::optional<std::string> DataTypeNamedBy(const clang::ValueDecl& constant);

// Nothing if a source is unknown, or if more than what is there decides among
// several.
std::optional<KernelSelection> SourcesOfType(
    const clang::Expr* type, const clang::FunctionDecl& function);
std::optional<KernelSelection> SourcesOfResult(
    const clang::FunctionDecl& function);

}  // namespace fluid2phi
