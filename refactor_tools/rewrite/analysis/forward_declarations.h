// A forward declaration of one of fluid's types goes once all later uses of
// that type have changed.
#pragma once

#include "rewrite/analysis/use_finder.h"

namespace fluid2phi {

// Returns whether the declaration is one.
bool NoteForwardDeclaration(const clang::NamedDecl& declaration,
                            UseFinder* finder);

// If `use` stays, so do the forward declarations of `found` up to here.
void KeepForwardDeclarationsFor(const clang::NamedDecl& found, Id use,
                                UseFinder* finder);

}  // namespace fluid2phi
