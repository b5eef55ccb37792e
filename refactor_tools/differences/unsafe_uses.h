// Finds each use of fluid's types that safe_list.h does not show to mean the
// same in phi.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "differences/differing_types.h"

namespace fluid2phi {

struct UnsafeUse {
  // Which command is told. A port is not, where it has its own rule or would
  // fail to compile.
  enum class Concerns { kBoth, kRewrite, kPort };
  enum class When {
    kAlways,
    // Only if a try block can reach the code.
    kCaught,
    // Only if main() can reach it. In an operator's kernel, the rounding of
    // half types is within the tolerance.
    kOutsideKernels,
  };

  // The expression or declaration whose type has `nested` in it.
  llvm::PointerUnion<const clang::Expr*, const clang::Decl*> subject;
  NestedType nested;
  clang::SourceLocation at;
  // What differs, and then what the author can do.
  std::string reason;
  Concerns concerns = Concerns::kBoth;
  // An edit after which the code does mean the same. $F in its text stands for
  // fluid's namespace.
  std::optional<Replacement> remedy;
  // False where the edit is clumsier than keeping fluid's type, as `rewrite`
  // can.
  bool remedy_suits_rewrite = false;
  When when = When::kAlways;
  // Set if it is about fluid's function of this name, which stands at `at`.
  std::string callee;
  // The innermost function around the use, and whether the use is in a try
  // block.
  const clang::FunctionDecl* function = nullptr;
  bool is_in_try = false;
};

// Takes the user's top-level declarations. Of a template, it judges the
// instantiations, and what is plain from the text as it is written.
std::vector<UnsafeUse> FindUnsafeUses(
    const std::vector<clang::Decl*>& declarations, const Rules& rules,
    Unit* unit);

}  // namespace fluid2phi
