#include "port/analysis/writes.h"

#include "syntax/ast_queries.h"

namespace fluid2phi {
namespace {

using namespace clang;

// An iterator or a smart pointer, to something that is not constant.
bool PointsToMutable(const CXXRecordDecl& record) {
  return llvm::any_of(
             record.methods(),
             [](const CXXMethodDecl* method) {
               const QualType result = method->getReturnType();
               return method->isConst() &&
                      llvm::is_contained({OO_Star, OO_Arrow, OO_Subscript},
                                         method->getOverloadedOperator()) &&
                      (result->isReferenceType() || result->isPointerType()) &&
                      !result->getPointeeType().isConstQualified();
             }) ||
         llvm::any_of(record.bases(), [](const CXXBaseSpecifier& base) {
           const CXXRecordDecl* parent = base.getType()->getAsCXXRecordDecl();
           return parent != nullptr && PointsToMutable(*parent);
         });
}

// The standard containers' methods that only find a part of the object.
bool OnlyLooksUp(const CXXMethodDecl& method) {
  if (!method.getEnclosingNamespaceContext()->isStdNamespace()) return false;
  if (method.getIdentifier() == nullptr)
    return llvm::is_contained({OO_Subscript, OO_Star, OO_Arrow},
                              method.getOverloadedOperator());
  return llvm::is_contained(
      {"at", "back", "begin", "data", "end", "find", "front", "lower_bound",
       "rbegin", "rend", "upper_bound", "value"},
      method.getName());
}

}  // namespace

bool CanChangeThrough(QualType type, bool is_object) {
  if (type->isReferenceType() || type->isPointerType()) {
    const QualType target = type->getPointeeType();
    if (!target->isFunctionType() && CanChangeThrough(target, true))
      return true;
    if (type->isReferenceType()) return false;
  }
  if (const ArrayType* array = type->getAsArrayTypeUnsafe())
    return CanChangeThrough(
        array->getElementType().withCVRQualifiers(type.getCVRQualifiers()),
        is_object);
  if (is_object && !type.isConstQualified()) return true;
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() &&
         ((is_object && record->hasMutableFields() &&
           !record->isInStdNamespace()) ||
          PointsToMutable(*record));
}

const ParentMap& Writes::ParentsIn(const Stmt& root) {
  std::unique_ptr<ParentMap>& parents = parents_[&root];
  if (!parents) parents = std::make_unique<ParentMap>(const_cast<Stmt*>(&root));
  return *parents;
}

Access Writes::Classify(const Expr& access, const Stmt& root) {
  const ParentMap& parents = ParentsIn(root);
  for (const Expr* value = &access;;) {
    if (!CanChangeThrough(value->getType(), value->isGLValue()))
      return Access::kRead;
    const Stmt* parent = parents.getParent(value);
    if (parent == nullptr) return Access::kWrite;
    if (isa<ReturnStmt>(parent)) return Access::kReturn;
    if (const auto* declaration = dyn_cast<DeclStmt>(parent))
      return ClassifyDeclaration(*declaration, *value, root);
    if (!isa<Expr>(parent))
      return isa<AsmStmt>(parent) ? Access::kWrite : Access::kRead;

    Access step = Access::kReturn;
    const auto* member = dyn_cast<MemberExpr>(parent);
    if (member != nullptr && isa<CXXMethodDecl>(member->getMemberDecl())) {
      step = ClassifyMethod(*cast<CXXMethodDecl>(member->getMemberDecl()));
      parent = parents.getParentIgnoreParens(const_cast<Stmt*>(parent));
      if (!isa_and_nonnull<CallExpr>(parent)) return Access::kWrite;
    } else if (const auto* call = dyn_cast<CallExpr>(parent)) {
      step = ClassifyArgument(*call, *value);
    } else if (const auto* unary = dyn_cast<UnaryOperator>(parent)) {
      if (unary->isIncrementDecrementOp()) step = Access::kWrite;
    } else if (const auto* binary = dyn_cast<BinaryOperator>(parent)) {
      if (binary->isAssignmentOp()) step = Access::kWrite;
    } else if (const auto* copy = dyn_cast<CXXConstructExpr>(parent)) {
      if (!copy->getConstructor()->isCopyOrMoveConstructor() ||
          !CanChangeThrough(copy->getType(), false))
        step = Access::kWrite;
    } else if (!isa<AbstractConditionalOperator, ArraySubscriptExpr, CastExpr,
                    CXXBindTemporaryExpr, FullExpr, MaterializeTemporaryExpr,
                    MemberExpr, ParenExpr, UnaryExprOrTypeTraitExpr>(parent)) {
      step = Access::kWrite;
    }
    if (step != Access::kReturn) return step;
    value = cast<Expr>(parent);
  }
}

Access Writes::ClassifyDeclaration(const DeclStmt& statement, const Expr& value,
                                   const Stmt& root) {
  const auto* loop =
      dyn_cast_or_null<CXXForRangeStmt>(ParentsIn(root).getParent(&statement));
  if (loop != nullptr && loop->getRangeStmt() == &statement)
    return CanChangeThrough(loop->getLoopVariable()->getType(), false)
               ? ClassifyAlias(loop->getLoopVariable(), root)
               : Access::kRead;
  for (const Decl* each : statement.decls()) {
    const auto* alias = dyn_cast<VarDecl>(each);
    if (alias != nullptr && alias->getInit() == &value)
      return ClassifyAlias(alias, root);
  }
  return Access::kWrite;
}

Access Writes::ClassifyAlias(const VarDecl* alias, const Stmt& root) {
  if (isa_and_nonnull<DecompositionDecl>(alias)) return Access::kWrite;
  const auto [known, is_new] =
      aliases_.try_emplace({alias, &root}, Access::kRead);
  if (!is_new) return known->second;
  Access most = Access::kRead;
  ForEachStatement(&root, [&](const Stmt& statement) {
    const auto* name = dyn_cast<DeclRefExpr>(&statement);
    if (alias == nullptr ? isa<CXXThisExpr>(statement)
                         : name != nullptr && name->getDecl() == alias)
      most = std::max(most, Classify(cast<Expr>(statement), root));
  });
  return known->second = most;
}

Access Writes::ClassifyMethod(const CXXMethodDecl& method) {
  if (method.isStatic()) return Access::kRead;
  if (OnlyLooksUp(method) ||
      (method.isConst() && (!method.getParent()->hasMutableFields() ||
                            method.getParent()->isInStdNamespace())))
    return Access::kReturn;
  const Stmt* body = method.getBody();
  return body == nullptr || method.isVirtual() || method.isDefaulted()
             ? Access::kWrite
             : ClassifyAlias(nullptr, *body);
}

Access Writes::ClassifyArgument(const CallExpr& call, const Expr& argument) {
  const FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr) return Access::kWrite;
  size_t index = llvm::find(call.arguments(), &argument) - call.arg_begin();
  if (const auto* operation = dyn_cast<CXXOperatorCallExpr>(&call)) {
    if (operation->isComparisonOp()) return Access::kRead;
    const auto* method = dyn_cast<CXXMethodDecl>(callee);
    if (method != nullptr && index == 0) return ClassifyMethod(*method);
    if (method != nullptr) --index;
  }
  const FunctionDecl* definition = callee->getDefinition();
  const auto* method = dyn_cast<CXXMethodDecl>(callee);
  if (definition == nullptr || definition->getBody() == nullptr ||
      index >= definition->getNumParams() ||
      (method != nullptr && method->isVirtual()))
    return Access::kWrite;
  return ClassifyAlias(definition->getParamDecl(index), *definition->getBody());
}

}  // namespace fluid2phi
