// Where in the user's code a walk over the AST is.
#pragma once

#include <map>
#include <memory>
#include <vector>
#include "syntax/ast_queries.h"
#include "syntax/unit.h"

namespace fluid2phi {

class Cursor {
 public:
  explicit Cursor(Unit* parsed, bool for_port = false)
      : unit(*parsed), is_porting(for_port) {}

  Unit& unit;
  // Whether the code is on its way into a port, where each function that takes
  // an ExecutionContext has `dev_ctx` in its place.
  const bool is_porting;
  // The innermost function, which may be a lambda.
  const clang::FunctionDecl* function = nullptr;
  // The statements around the one being visited, and then itself.
  std::vector<const clang::Stmt*> statements;

  // The function outside all lambdas. Null outside any.
  const clang::FunctionDecl* OutermostFunction() const;
  // Of that function, which must have a body.
  const Constants& constants();
  // The statement around the current one, without what the compiler added.
  const clang::Stmt* Parent(int generations = 1) const;
  // The same, outside any parentheses.
  const clang::Stmt* Consumer() const;

 private:
  std::map<const clang::FunctionDecl*, std::unique_ptr<Constants>> constants_;
};

}  // namespace fluid2phi
