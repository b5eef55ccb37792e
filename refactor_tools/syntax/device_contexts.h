// Finds a device context that the code at a cursor can name, or brings one in.
#pragma once

#include <optional>
#include <string>
#include "syntax/cursor.h"

namespace fluid2phi {

struct ContextAtHand {
  std::string expression;
  // Whether its type may depend on a template parameter.
  bool may_be_dependent = false;
  // The declaration that the function gets for it.
  std::optional<Edit> introduction;
  bool is_pointer = false;

  // As `dev_ctx.template Alloc`.
  std::string Member(const char* name, bool has_template_arguments) const {
    return expression + (is_pointer ? "->" : ".") +
           (may_be_dependent && has_template_arguments ? "template " : "") +
           name;
  }
};

// Finds that of any parameter or variable of the function, for code at `at`.
std::optional<ContextAtHand> FindAnyContext(clang::SourceLocation at,
                                            Cursor* cursor);

// Finds the context whose GetPlace() is the expression `place`. If `place`
// itself contains the context, `hole` is set to that part of its text.
std::optional<ContextAtHand> FindContextOnPlace(
    const clang::Expr* place, clang::SourceLocation at, Cursor* cursor,
    llvm::function_ref<std::string(clang::SourceRange)> hole);

}  // namespace fluid2phi
