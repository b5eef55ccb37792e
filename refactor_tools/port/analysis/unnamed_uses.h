// What code relies on without naming it: the operator< that std::sort finds, a
// specialisation of std::hash, or a using-directive in some header.
#pragma once

#include <vector>

#include "syntax/unit.h"

namespace fluid2phi {

// Several source files of a port may hold the declaration.
void MakeSafeToIncludeTwice(const clang::Decl& declaration, Unit* unit);

// Whether a header of a third party has the word on a line for which `fits`
// holds. Reading the precompiled ones too takes much longer.
bool LibrarySpells(StringRef word, bool with_precompiled,
                   llvm::function_ref<bool(StringRef line)> fits, Unit* unit);

// Annotates a name with the using-directives and headers that its lookup relied
// on.
class Lookups {
 public:
  Lookups(const std::vector<clang::Decl*>& declarations, Unit* unit);

  // `is_outside` says that the name will stand outside the port's namespace.
  void NoteName(clang::NestedNameSpecifierLoc qualifier,
                clang::SourceLocation at, const clang::NamedDecl& found,
                bool is_outside);
  void NoteQualifier(clang::NestedNameSpecifierLoc qualifier);
  // For what overload resolution or a template's arguments selected.
  void NoteSelected(clang::SourceLocation at, const clang::NamedDecl& selected);

 private:
  void NoteUsing(clang::SourceLocation at, const clang::Decl& used);
  void NoteFlag(clang::SourceLocation at, const clang::NamedDecl& found);

  Unit& unit_;
  std::vector<const clang::UsingDirectiveDecl*> directives_;
};

}  // namespace fluid2phi
