// Cuts code that was never parsed into its top-level declarations.
#pragma once

#include <string>
#include <vector>

#include "base/source_text.h"

namespace fluid2phi {

struct TextDeclaration {
  enum class Kind {
    kInclude,  // Its name has the quotes or angle brackets.
    kMacro,    // A #define or an #undef.
    kUsingNamespace,
    kAlias,
    kType,
    kFunction,
    kVariable,
    kRegistration,  // Of the operator that is its name.
    kMacroCall,     // Any other, which may declare its first argument.
  };
  Kind kind = Kind::kType;
  Range range;
  // Without its body or initialiser.
  Range head;
  // As they are written, from the global one on.
  std::vector<std::string> namespaces;
  // For `A::B::f`, these are f, B and A.
  std::vector<std::string> names;
  bool is_qualified = false;
  // Whether it needs no edit and holds no state.
  bool is_plain = true;
};

// `namespaces` are those that are open where `range` begins.
std::vector<TextDeclaration> DeclarationsInText(
    const SourceText& text, Range range, std::vector<std::string> namespaces);

}  // namespace fluid2phi
