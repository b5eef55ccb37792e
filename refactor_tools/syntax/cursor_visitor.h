#pragma once

#include "clang/AST/RecursiveASTVisitor.h"
#include "llvm/Support/SaveAndRestore.h"
#include "syntax/cursor.h"

namespace fluid2phi {

// Visits templates with their instantiations, and keeps a cursor up to date.
template <typename Derived>
class CursorVisitor : public clang::RecursiveASTVisitor<Derived> {
  using Base = clang::RecursiveASTVisitor<Derived>;

 public:
  explicit CursorVisitor(Cursor* cursor) : position_(*cursor) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(clang::Decl* declaration) {
    const auto* entered =
        llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    const llvm::SaveAndRestore innermost(
        position_.function, entered != nullptr ? entered : position_.function);
    return Base::TraverseDecl(declaration);
  }

  // A derived class has this to see each name of a type, with its qualifier.
  void VisitTypeName(clang::NestedNameSpecifierLoc, clang::TypeLoc) {}
  bool VisitElaboratedTypeLoc(clang::ElaboratedTypeLoc type) {
    this->getDerived().VisitTypeName(type.getQualifierLoc(),
                                     type.getNamedTypeLoc());
    return true;
  }
  bool TraverseNestedNameSpecifierLoc(clang::NestedNameSpecifierLoc scope) {
    if (scope && scope.getNestedNameSpecifier()->getAsType() != nullptr)
      this->getDerived().VisitTypeName(scope.getPrefix(), scope.getTypeLoc());
    return Base::TraverseNestedNameSpecifierLoc(scope);
  }

  // Without the base class's queue, so that the statements around are known.
  bool TraverseStmt(clang::Stmt* statement) {
    if (statement == nullptr ||
        llvm::isa<clang::CXXDefaultArgExpr, clang::CXXDefaultInitExpr>(
            statement))
      return true;
    position_.statements.push_back(statement);
    Base::TraverseStmt(statement);
    position_.statements.pop_back();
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
  Cursor& position_;
};

}  // namespace fluid2phi
