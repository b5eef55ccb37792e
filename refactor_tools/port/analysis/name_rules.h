// What becomes of each name that the user's code spells.
#pragma once

#include "syntax/unit.h"

namespace fluid2phi {

// `found` is what lookup found: it may be a using-declaration or an alias.
void PortName(clang::NestedNameSpecifierLoc qualifier, clang::SourceLocation at,
              const clang::NamedDecl& found, Unit* unit);
void PortTypeName(clang::NestedNameSpecifierLoc qualifier, clang::TypeLoc type,
                  Unit* unit);
// A helper in a namespace of fluid's may be found through an argument of
// fluid's type. In a port that type is phi's, so the call must name the
// namespace.
void QualifyIfFoundByArgument(const clang::CallExpr& call, Unit* unit);
// Once its arguments are phi's, a call of the user's own function would also
// find phi's of that name.
void QualifyIfPhiHasRival(const clang::CallExpr& call, Unit* unit);

// phi's functions take any place as a phi::Place, so `Copy<CPUPlace,
// CUDAPlace>` loses its template arguments.
void DropPlaceClasses(const clang::NamedDecl& function,
                      ArrayRef<clang::TemplateArgumentLoc> arguments,
                      clang::SourceRange brackets, Unit* unit);

void PortMember(clang::SourceLocation at, const clang::NamedDecl& member,
                Unit* unit);
// Using-declarations, using-directives and namespace aliases.
void PortUsing(const clang::NamedDecl& declaration, Unit* unit);
// A library may declare a template in one header and define it in another, as
// Eigen does. Without the second, a port would compile and fail to link.
void IncludeDefinition(clang::SourceLocation at, const clang::ValueDecl& used,
                       Unit* unit);
// Notes a function or variable of the user's that another file must define.
void NoteIfUndefined(const clang::ValueDecl& used, Unit* unit);
// Refuses an intrinsic that the flags do not allow, which no parse would
// notice.
void RequireInstructionSet(const clang::CallExpr& call,
                           const clang::FunctionDecl& caller, Unit* unit);

}  // namespace fluid2phi
