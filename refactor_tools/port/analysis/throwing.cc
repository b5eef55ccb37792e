#include "port/analysis/throwing.h"

#include "syntax/if_condition.h"

namespace fluid2phi {
namespace {

using namespace clang;

class ThrowFinder {
 public:
  // With no function, only conditions that are constants are known.
  explicit ThrowFinder(const FunctionDecl* on_cpu, int depth = 0)
      : function_(on_cpu), depth_(depth) {
    if (on_cpu != nullptr) constants_.emplace(*on_cpu);
  }

  bool Always(const Stmt* statement) const {
    if (statement == nullptr) return false;
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
      for (const Stmt* child : block->body()) {
        if (Always(child)) return true;
        if (MayLeave(child)) return false;
      }
      return false;
    }
    if (const auto* once = dyn_cast<DoStmt>(statement))
      return Always(once->getBody());
    if (const auto* choice = dyn_cast<IfStmt>(statement))
      return InTakenArms(choice->getCond(), choice->getThen(),
                         choice->getElse());
    if (const auto* choice = dyn_cast<ConditionalOperator>(statement))
      return InTakenArms(choice->getCond(), choice->getTrueExpr(),
                         choice->getFalseExpr());
    const auto* logical = dyn_cast<BinaryOperator>(statement);
    if (!isa<Expr, DeclStmt, ReturnStmt>(statement) ||
        isa<LambdaExpr>(statement) ||
        (logical != nullptr && logical->isLogicalOp()))
      return false;
    return Raises(*statement) || CalleeThrows(*statement) ||
           llvm::any_of(statement->children(),
                        [this](const Stmt* child) { return Always(child); });
  }

 private:
  static bool MayLeave(const Stmt* statement) {
    return ContainsStatement(statement, [](const Stmt& inner) {
      return isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>(inner);
    });
  }

  bool InTakenArms(const Expr* condition, const Stmt* yes,
                   const Stmt* no) const {
    const std::optional<bool> truth = TruthOf(condition);
    return (truth == false || Always(yes)) && (truth == true || Always(no));
  }

  bool CalleeThrows(const Stmt& statement) const {
    constexpr int kDeepest = 3;
    const FunctionDecl* callee = CalleeOf(statement);
    if (function_ == nullptr || depth_ == kDeepest || callee == nullptr ||
        callee->getDefinition() == nullptr)
      return false;
    const auto* method = dyn_cast<CXXMethodDecl>(callee);
    if (method != nullptr && method->isVirtual()) return false;
    return ThrowFinder(callee->getDefinition(), depth_ + 1)
        .Always(callee->getDefinition()->getBody());
  }

  std::optional<bool> TruthOf(const Expr* condition) const {
    if (function_ == nullptr || condition == nullptr) return std::nullopt;
    condition = constants_->Resolve(condition);
    if (const std::optional<int64_t> value = constants_->Integer(condition))
      return *value != 0;
    if (const auto* cast = dyn_cast<ExplicitCastExpr>(condition))
      return TruthOf(cast->getSubExpr());
    if (const auto* negation = dyn_cast<UnaryOperator>(condition);
        negation != nullptr && negation->getOpcode() == UO_LNot) {
      const std::optional<bool> inner = TruthOf(negation->getSubExpr());
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    if (const auto* both = dyn_cast<BinaryOperator>(condition))
      return TruthOfBoth(*both);
    const std::optional<Call> call = AsCall(condition);
    if (!call || call->arguments.empty()) return std::nullopt;
    if (call->name == "__builtin_expect" ||
        (call->name == "fluid2phi::internal::ComparableWith" &&
         call->arguments[0]->getType()->isBooleanType()))
      return TruthOf(call->arguments[0]);
    const std::optional<Call> place =
        AsCall(constants_->Resolve(call->arguments[0]));
    if (!place || place->name != "GetPlace") return std::nullopt;
    if (call->name == "paddle::platform::is_cpu_place") return true;
    if (llvm::is_contained(
            {"paddle::platform::is_gpu_place", "paddle::platform::is_xpu_place",
             "paddle::platform::is_npu_place",
             "paddle::platform::is_custom_place"},
            call->name))
      return false;
    return std::nullopt;
  }

  std::optional<bool> TruthOfBoth(const BinaryOperator& both) const {
    const std::optional<bool> left = TruthOf(both.getLHS());
    const std::optional<bool> right = TruthOf(both.getRHS());
    if (both.isLogicalOp())
      return Joined(left, both.getOpcode() == BO_LOr, right);
    if (!left || !right) return std::nullopt;
    // Two numbers may differ though both are true.
    if (!both.isEqualityOp() ||
        !Strip(both.getLHS())->getType()->isBooleanType() ||
        !Strip(both.getRHS())->getType()->isBooleanType())
      return std::nullopt;
    return (left == right) == (both.getOpcode() == BO_EQ);
  }

  const FunctionDecl* function_;
  int depth_;
  std::optional<Constants> constants_;
};

}  // namespace

bool Raises(const Stmt& statement) {
  // LOG(FATAL) and CHECK end the process in a destructor.
  if (const auto* made = dyn_cast<CXXConstructExpr>(&statement))
    return made->getConstructor()->getParent()->isAnyDestructorNoReturn();
  const FunctionDecl* callee = CalleeOf(statement);
  return isa<CXXThrowExpr>(statement) ||
         (callee != nullptr && callee->isNoReturn());
}

bool AlwaysRaises(const Stmt* statement) {
  return ThrowFinder(nullptr).Always(statement);
}

bool AlwaysThrowsOnCpu(const FunctionDecl& function) {
  return ThrowFinder(&function).Always(function.getBody());
}

}  // namespace fluid2phi
