// Finds the statements of an InferShape that are about nothing but build-time
// LoD levels, which phi does not have.
#pragma once

#include "syntax/ast_queries.h"

namespace fluid2phi {

class LodLevelCode {
 public:
  // Statements must be asked about in their order, as one may declare a
  // variable that holds a level.
  bool IsAllOf(const clang::Stmt& statement);
  // Whether the variable's declaration is such a statement.
  bool Declares(const clang::VarDecl& variable) const {
    return levels_.contains(&variable);
  }
  static bool HasCheck(const clang::Stmt& statement);

 private:
  bool Touches(const clang::Stmt& statement) const;

  llvm::DenseSet<const clang::Decl*> levels_;
};

}  // namespace fluid2phi
