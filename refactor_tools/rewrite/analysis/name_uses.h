// The renames: finds the rule that a name in the source falls under.
#pragma once

#include "rewrite/analysis/survey.h"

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

// `arguments` is negative unless the name is called. Null if there is no rule.
const Rule* RuleForName(const WrittenName& name, int arguments, Survey* survey);
// Records the use that gives the name the rule's `to`.
Id Rename(const WrittenName& name, const Rule& rule, Survey* survey);
// If `use` stays, so must the user's shorthand through which it names fluid.
void HoldShorthand(const clang::NamedDecl& found, Id use, Survey* survey);

// Handles `using framework::Tensor;` and `using Tensor = framework::Tensor;`,
// which go when nothing needs them. False for any other declaration.
bool NoteShorthand(const clang::NamedDecl& declaration, Survey* survey);
// Handles `template void F<float>(const Tensor&);`, which leaves no AST.
void NoteExplicitInstantiation(const clang::FunctionDecl& instance,
                               Survey* survey);

// Removes a declaration, with its semicolon.
std::optional<Edit> Removal(const clang::Decl& declaration, Survey* survey);

}  // namespace fluid2phi
