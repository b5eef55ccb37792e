#include "syntax/cursor.h"

#include "clang/AST/ASTLambda.h"

namespace fluid2phi {

using namespace clang;

const FunctionDecl* Cursor::OutermostFunction() const {
  const FunctionDecl* outer = function;
  while (outer != nullptr && isLambdaCallOperator(outer))
    outer = dyn_cast<FunctionDecl>(outer->getParent()->getParent());
  return outer;
}

const Constants& Cursor::constants() {
  const FunctionDecl* outermost = OutermostFunction();
  std::unique_ptr<Constants>& known = constants_[outermost];
  if (!known) known = std::make_unique<Constants>(*outermost);
  return *known;
}

const Stmt* Cursor::Parent(int generations) const {
  for (const Stmt* statement : llvm::drop_begin(llvm::reverse(statements))) {
    if (!isa<ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr,
             CXXBindTemporaryExpr>(statement) &&
        --generations == 0)
      return statement;
  }
  return nullptr;
}

const Stmt* Cursor::Consumer() const {
  int generations = 1;
  while (isa_and_nonnull<ParenExpr>(Parent(generations))) ++generations;
  return Parent(generations);
}

}  // namespace fluid2phi
