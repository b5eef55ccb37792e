// The renames: finds the rule that a name in the source falls under.
#pragma once

#include "rewrite/analysis/use_finder.h"

namespace fluid2phi {

struct WrittenName {
  clang::NestedNameSpecifierLoc qualifier;
  clang::SourceLocation at;
  // What lookup found: it may be a using-declaration or an alias.
  const clang::NamedDecl* found = nullptr;

  clang::SourceRange range() const {
    return {qualifier ? qualifier.getBeginLoc() : at, at};
  }
};

inline WrittenName NameIn(const clang::DeclRefExpr& reference) {
  return {reference.getQualifierLoc(), reference.getLocation(),
          reference.getFoundDecl()};
}

// `arguments` is negative unless the name is called. Null if there is no rule.
const Rule* RuleForName(const WrittenName& name, int arguments,
                        UseFinder* finder);
// Records the use that gives the name the rule's `to`.
Id Rename(const WrittenName& name, const Rule& rule, UseFinder* finder);
// If `use` stays, so must the user's shorthand through which it names fluid.
void KeepShorthandFor(const clang::NamedDecl& found, Id use, UseFinder* finder);

// Handles `using framework::Tensor;` and `using Tensor = framework::Tensor;`,
// which go when nothing needs them. False for any other declaration.
bool NoteShorthand(const clang::NamedDecl& declaration, UseFinder* finder);
// Handles `template void F<float>(const Tensor&);`, which leaves no AST.
void NoteExplicitInstantiation(const clang::FunctionDecl& instance,
                               UseFinder* finder);

// Removes a declaration, with its semicolon.
std::optional<Edit> Removal(const clang::Decl& declaration, UseFinder* finder);

}  // namespace fluid2phi
