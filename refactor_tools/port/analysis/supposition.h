// Walks a kernel's code as it would run if an argument had a certain value.
#pragma once

#include "syntax/ast_queries.h"
#include "syntax/if_condition.h"

namespace fluid2phi {

// What is taken to be so in one reading of a kernel.
struct Supposition {
  // An attribute, or an input whose element type is supposed. It has no name if
  // nothing is.
  Argument argument;
  // phi's name of the type that it has or stands for, if any.
  std::string type;
  // An attribute's value, if that is supposed too.
  std::optional<int64_t> number;
};

// The arguments that a kernel's conditions and types turned out to depend on.
struct Dependencies {
  std::set<Argument> flags;
  // Integer attributes, and inputs whose type is asked for.
  std::set<Argument> types;
};

// Evaluates the expressions of one function.
class SupposedRun {
 public:
  // Gives the input that has the element type of a tensor.
  using InputLike = std::function<std::optional<Argument>(const clang::Expr*)>;
  // `is_certain` says that the statement runs whenever the function returns.
  using Visit = std::function<void(const clang::Stmt&, bool is_certain)>;

  SupposedRun(const Supposition& supposition,
              const clang::FunctionDecl& function, const Constants& constants,
              InputLike input_like, Dependencies* dependencies)
      : supposition_(supposition),
        ast_(function.getASTContext()),
        constants_(constants),
        input_like_(std::move(input_like)),
        dependencies_(*dependencies) {}

  // phi's name of the element type that the value stands for. Empty if unknown.
  std::string TypeOf(const clang::Expr* value) const;
  // Visits what may run, each statement before those inside it.
  void Walk(const clang::Stmt* body, const Visit& visit);

 private:
  Truth TruthOf(const clang::Expr* condition) const;
  Truth Compare(const clang::BinaryOperator& test) const;
  std::optional<int64_t> NumberOf(const clang::Expr* value) const;
  // Notes the attribute that the value is, and returns whether it is supposed.
  bool IsSupposedAttribute(const clang::Expr* value) const;
  // Returns whether what follows may run.
  bool Walk(const clang::Stmt* statement, bool is_certain, const Visit& visit);

  const Supposition& supposition_;
  const clang::ASTContext& ast_;
  const Constants& constants_;
  InputLike input_like_;
  Dependencies& dependencies_;
  bool may_have_left_ = false;
};

}  // namespace fluid2phi
