// Which declaration a name in the source stands for.
#pragma once

#include <utility>

#include "syntax/unit.h"

namespace fluid2phi {

bool IsRuntime(Origin origin);
// Whether it is a member of a namespace, or of an enum that is.
bool IsTopLevel(const clang::Decl& declaration);
// Whether it is a free function with InferMeta or InferShape in its name.
bool IsNamedLikeInferMeta(const clang::FunctionDecl& function);
// The compiler also refers to declarations where the source does not.
bool IsSpelledAt(clang::SourceLocation at, const clang::NamedDecl& declaration,
                 Unit* unit);
// The declaration that a type's own name refers to, and where that name stands.
std::pair<const clang::NamedDecl*, clang::SourceLocation> NameOf(
    clang::TypeLoc type);

}  // namespace fluid2phi
