#include "differences/new_tensors.h"

#include "differences/safe_list.h"
#include "llvm/Support/SaveAndRestore.h"
#include "syntax/invocation.h"

namespace fluid2phi {

using namespace clang;

// Goes through a body in the order in which it runs. Each step takes and gives
// whether the tensor is sure to have a shape; after a jump that holds
// trivially.
class NewTensors::ShapeTracker {
 public:
  ShapeTracker(const VarDecl& tensor, NewTensors* tensors)
      : tensor_(tensor), tensors_(*tensors), names_{&tensor} {}

  Effect Run(const Stmt* body) {
    const bool is_shaped = Step(body, false) && is_shaped_at_returns_;
    return may_read_   ? Effect::kMayReadShape
           : is_shaped ? Effect::kGivesShape
                       : Effect::kIgnoresShape;
  }

 private:
  // Whether it is the tensor, its address, or the values of SelectedRows.
  bool IsTensor(const Expr* expression) const {
    if (expression == nullptr) return false;
    expression = expression->IgnoreParenImpCasts();
    if (const auto* unary = dyn_cast<UnaryOperator>(expression))
      return (unary->getOpcode() == UO_AddrOf ||
              unary->getOpcode() == UO_Deref) &&
             IsTensor(unary->getSubExpr());
    if (const std::optional<Call> call = AsCall(expression))
      return (call->name == "value" || call->name == "mutable_value") &&
             IsTensor(call->object);
    const auto* name = dyn_cast<DeclRefExpr>(expression);
    return name != nullptr && names_.contains(name->getDecl());
  }

  static Effect EffectOfRuntime(const FunctionDecl& callee, bool may_write) {
    const std::string name = callee.getNameAsString();
    const bool takes_shape =
        name == "mutable_data" &&
        DerivesFrom(callee.getParamDecl(0)->getType(), "common::DDim");
    if (may_write &&
        (takes_shape || llvm::is_contained(safe::kGiveShape, name)))
      return Effect::kGivesShape;
    return llvm::is_contained(safe::kIgnoreShape, name) ? Effect::kIgnoresShape
                                                        : Effect::kMayReadShape;
  }

  Effect EffectOnArgument(const FunctionDecl& callee, unsigned index) const {
    if (index >= callee.getNumParams()) return Effect::kMayReadShape;
    const QualType type = callee.getParamDecl(index)->getType();
    if (IsRuntime(tensors_.unit_.OriginOf(callee)))
      return EffectOfRuntime(
          callee,
          type->isPointerType() && !type->getPointeeType().isConstQualified());
    const FunctionDecl* definition = callee.getDefinition();
    const auto* method = dyn_cast<CXXMethodDecl>(&callee);
    if (definition == nullptr || definition->getBody() == nullptr ||
        isa<CXXConstructorDecl>(callee) ||
        (method != nullptr && method->isVirtual()))
      return Effect::kMayReadShape;
    return tensors_.EffectOf(*definition, *definition->getParamDecl(index));
  }

  // Operands run in any order, so none can count on another.
  bool StepCall(const Invocation& call, bool before) {
    bool after = before || call.callee->isNoReturn();
    const auto take = [&](Effect effect) {
      may_read_ |= effect == Effect::kMayReadShape;
      after |= effect == Effect::kGivesShape;
    };
    if (!IsTensor(call.object)) {
      after |= Step(call.object, before);
    } else if (!before) {
      take(EffectOfRuntime(*call.callee, true));
    }
    for (unsigned i = 0; i < call.arguments.size(); ++i) {
      if (!IsTensor(call.arguments[i])) {
        after |= Step(call.arguments[i], before);
      } else if (!before) {
        take(EffectOnArgument(*call.callee, i));
      }
    }
    return after;
  }

  bool StepDeclarations(const DeclStmt& declarations, bool is_shaped) {
    for (const Decl* each : declarations.decls()) {
      const auto* variable = dyn_cast<VarDecl>(each);
      if (variable == nullptr) continue;
      if (variable == &tensor_) {
        is_shaped = false;
      } else if (!variable->getType()->isRecordType() &&
                 IsTensor(variable->getInit())) {
        names_.insert(variable);
      } else {
        is_shaped = Step(variable->getInit(), is_shaped);
      }
    }
    return is_shaped;
  }

  bool StepExpression(const Expr& expression, bool before) {
    const auto* cast = dyn_cast<CastExpr>(&expression);
    const auto* binary = dyn_cast<BinaryOperator>(&expression);
    const bool only_tests_pointer =
        (cast != nullptr && cast->getCastKind() == CK_PointerToBoolean &&
         IsTensor(cast->getSubExpr())) ||
        (binary != nullptr && binary->isEqualityOp() &&
         IsTensor(binary->getLHS()));
    if (only_tests_pointer) return before;
    if (IsTensor(&expression)) {
      may_read_ |= !before;
      return before;
    }
    if (const std::optional<Invocation> call = AsInvocation(expression))
      return StepCall(*call, before);
    if (const auto* choice = dyn_cast<ConditionalOperator>(&expression))
      return StepArms(choice->getTrueExpr(), choice->getFalseExpr(),
                      Step(choice->getCond(), before));
    if (binary != nullptr && binary->isLogicalOp())
      return StepArms(binary->getRHS(), nullptr,
                      Step(binary->getLHS(), before));
    if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) {
      for (const Expr* capture : lambda->capture_inits()) {
        if (!isa_and_nonnull<DeclRefExpr>(capture)) Step(capture, before);
      }
      return StepArms(lambda->getBody(), nullptr, before);
    }
    bool after = before || isa<CXXThrowExpr>(expression);
    for (const Stmt* child : expression.children())
      after |= Step(child, before);
    return after;
  }

  bool StepArms(const Stmt* first, const Stmt* second, bool before) {
    const bool after_first = Step(first, before);
    return Step(second, before) && after_first;
  }

  bool Step(const Stmt* statement, bool before) {
    if (statement == nullptr) return before;
    if (const auto* expression = dyn_cast<Expr>(statement))
      return StepExpression(*expression, before);
    if (const auto* declarations = dyn_cast<DeclStmt>(statement))
      return StepDeclarations(*declarations, before);
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
      for (const Stmt* each : block->body()) before = Step(each, before);
      return before;
    }
    if (const auto* choice = dyn_cast<IfStmt>(statement)) {
      before = Step(choice->getConditionVariableDeclStmt(),
                    Step(choice->getInit(), before));
      return StepArms(choice->getThen(), choice->getElse(),
                      Step(choice->getCond(), before));
    }
    if (const auto* result = dyn_cast<ReturnStmt>(statement)) {
      is_shaped_at_returns_ &= Step(result->getRetValue(), before);
      return true;
    }
    if (isa<BreakStmt, ContinueStmt, GotoStmt>(statement)) return true;
    if (const auto* label = dyn_cast<LabelStmt>(statement))
      return Step(label->getSubStmt(), false);
    if (const auto* label = dyn_cast<SwitchCase>(statement))
      return Step(label->getSubStmt(), is_shaped_at_switch_);
    // No part of a loop, a switch or a try block is sure to run to its end.
    const llvm::SaveAndRestore outer(
        is_shaped_at_switch_,
        isa<SwitchStmt>(statement) ? before : is_shaped_at_switch_);
    for (const Stmt* child : statement->children()) Step(child, before);
    return before;
  }

  const VarDecl& tensor_;
  NewTensors& tensors_;
  // The variable, and the pointers and references that start out as it.
  llvm::DenseSet<const Decl*> names_;
  bool may_read_ = false;
  bool is_shaped_at_returns_ = true;
  bool is_shaped_at_switch_ = false;
};

NewTensors::Effect NewTensors::EffectOf(const FunctionDecl& function,
                                        const VarDecl& tensor) {
  // While a function is being checked, a recursive call counts as reading the
  // shape.
  const auto [entry, is_new] =
      known_.try_emplace(&tensor, Effect::kMayReadShape);
  if (is_new && function.getBody() != nullptr)
    entry->second = ShapeTracker(tensor, this).Run(function.getBody());
  return entry->second;
}

}  // namespace fluid2phi
