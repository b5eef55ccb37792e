// Tells whether an expression that can reach some object is used to change it.
#pragma once

#include <map>
#include <memory>

#include "syntax/clang_headers.h"

namespace fluid2phi {

// Ordered from the least access to the most.
enum class Access {
  kRead,
  kReturn,  // The function hands its caller a way to write the object.
  kWrite,   // Or anything else that is not understood.
};

// Whether a value or an object of the type lets something be changed: itself,
// or what it points to.
bool CanChangeThrough(clang::QualType type, bool is_object);

class Writes {
 public:
  // Follows `access` outwards within `root`, through local references, pointers
  // and iterators, and into the functions that it is passed to.
  Access Classify(const clang::Expr& access, const clang::Stmt& root);
  const clang::ParentMap& ParentsIn(const clang::Stmt& root);

 private:
  // Classifies all uses of `alias` in `root`, or of `this` if `alias` is null.
  Access ClassifyAlias(const clang::VarDecl* alias, const clang::Stmt& root);
  Access ClassifyDeclaration(const clang::DeclStmt& statement,
                             const clang::Expr& value, const clang::Stmt& root);
  // These two give kReturn if the call's result can reach the object too.
  Access ClassifyMethod(const clang::CXXMethodDecl& method);
  Access ClassifyArgument(const clang::CallExpr& call,
                          const clang::Expr& argument);

  std::map<const clang::Stmt*, std::unique_ptr<clang::ParentMap>> parents_;
  std::map<std::pair<const clang::VarDecl*, const clang::Stmt*>, Access>
      aliases_;
};

}  // namespace fluid2phi
