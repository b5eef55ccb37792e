// A call or a construction whose callee is known.
#pragma once

#include <optional>
#include <vector>
#include "syntax/clang_headers.h"

namespace fluid2phi {

struct Invocation {
  const clang::Expr* whole = nullptr;
  const clang::FunctionDecl* callee = nullptr;
  // The expression that names it, and the object that it is called on. Null if
  // there is none.
  const clang::Expr* name = nullptr;
  const clang::Expr* object = nullptr;
  std::vector<const clang::Expr*> arguments;
  size_t explicit_template_arguments = 0;
  bool found_by_arguments = false;
};

std::optional<Invocation> AsInvocation(const clang::Expr& expression);

// The function or template as it is written.
const clang::FunctionDecl& PatternOf(const clang::FunctionDecl& function);

// The virtual function that it overrides, or else itself.
const clang::FunctionDecl& FirstOverridden(const clang::FunctionDecl& function);

// As the template has it, if the function comes from one.
clang::QualType WrittenParameterType(const clang::FunctionDecl& callee,
                                     size_t index);

// Of a lambda or a functor.
std::vector<const clang::FunctionDecl*> CallOperatorsOf(
    const clang::CXXRecordDecl& record);

}  // namespace fluid2phi
