// Finds each use of fluid's types that safe_list.h does not show to mean the
// same in phi.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "differences/differing_types.h"

namespace fluid2phi {

struct Doubt {
  // Where a port has a rule of its own, or would not compile, it is not told.
  enum class Concerns { kBoth, kRewrite, kPort };
  enum class When {
    kAlways,
    // If a try block leads to the code.
    kCaught,
    // If main() does. In an operator's kernel, the
    // rounding of half types is a tolerance.
    kOutsideKernels,
  };

  // The expression or declaration whose type has `part` in it.
  llvm::PointerUnion<const clang::Expr*, const clang::Decl*> subject;
  Part part;
  clang::SourceLocation at;
  // What differs, and then what the author can do.
  std::string reason;
  Concerns concerns = Concerns::kBoth;
  // An edit after which the code does mean the same. $F in its text stands for
  // fluid's namespace.
  std::optional<Replacement> remedy;
  // If not, the edit is clumsier than keeping fluid's type, which only
  // `rewrite` can do.
  bool remedy_suits_rewrite = false;
  When when = When::kAlways;
  // Set if it is about fluid's function of this name, which stands at `at`.
  std::string callee;
  // The innermost one around it, and whether a try block of that is.
  const clang::FunctionDecl* function = nullptr;
  bool is_in_try = false;
};

// Takes the user's top-level declarations. Of a template, it judges the
// instantiations, and what is plain from the text as it is written.
std::vector<Doubt> FindDoubts(const std::vector<clang::Decl*>& declarations,
                              const Rules& rules, Unit* unit);

}  // namespace fluid2phi
