// Finds a device context that the code being visited can name, or brings one
// in.
#pragma once

#include "rewrite/analysis/survey.h"

namespace fluid2phi {

struct ContextAtHand {
  std::string expression;
  // Whether its type may depend on a template parameter.
  bool may_be_dependent = false;
  // The declaration that the function gets for it.
  std::optional<Edit> introduction;
};

// That of the ExecutionContext `owner`, for code at `at`.
std::optional<ContextAtHand> FindContextOf(const clang::VarDecl& owner,
                                           clang::SourceLocation at,
                                           Survey* survey);
// That of any parameter of the function.
std::optional<ContextAtHand> FindAnyContext(clang::SourceLocation at,
                                            Survey* survey);

}  // namespace fluid2phi
