#pragma once

#include "clang/AST/RecursiveASTVisitor.h"
#include "syntax/cursor.h"

namespace fluid2phi {

// Visits templates with their instantiations, and keeps a cursor's statements
// up to date.
template <typename Derived>
class CursorVisitor : public clang::RecursiveASTVisitor<Derived> {
  using Base = clang::RecursiveASTVisitor<Derived>;

 public:
  explicit CursorVisitor(Cursor* cursor) : statements_(cursor->statements) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  // Without the base class's queue, so that the statements around are known.
  bool TraverseStmt(clang::Stmt* statement) {
    if (statement == nullptr ||
        llvm::isa<clang::CXXDefaultArgExpr, clang::CXXDefaultInitExpr>(
            statement))
      return true;
    statements_.push_back(statement);
    Base::TraverseStmt(statement);
    statements_.pop_back();
    return true;
  }

  // A list has a form as it is written and one with its conversions. Both have
  // the same names, so one is enough.
  bool TraverseInitListExpr(clang::InitListExpr* list) {
    if (!this->getDerived().shouldVisitImplicitCode())
      return Base::TraverseInitListExpr(list);
    return this->TraverseSynOrSemInitListExpr(
        list->isSemanticForm() ? list : list->getSemanticForm());
  }

 private:
  std::vector<const clang::Stmt*>& statements_;
};

}  // namespace fluid2phi
