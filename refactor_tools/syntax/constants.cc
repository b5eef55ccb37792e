// The class Constants of ast_queries.h.
#include "syntax/ast_queries.h"

namespace fluid2phi {

using namespace clang;

namespace {

// Whether the compiler reads `use` and no more: as a value, or as const.
bool OnlyReads(const Expr& use, const ParentMap& parents) {
  const Stmt* parent = parents.getParentIgnoreParens(&use);
  if (const auto* entry = dyn_cast_or_null<CXXOperatorCallExpr>(parent)) {
    return entry->getOperator() == OO_Subscript && entry->getArg(0) == &use &&
           !entry->isTypeDependent() && IsStdVector(use.getType()) &&
           OnlyReads(*entry, parents);
  }
  if (const auto* cast = dyn_cast_or_null<ImplicitCastExpr>(parent)) {
    return cast->getCastKind() == CK_LValueToRValue ||
           cast->getType().isConstQualified();
  }
  if (const auto* loop = dyn_cast_or_null<CXXForRangeStmt>(
          parent != nullptr ? parents.getParent(parent) : nullptr);
      loop != nullptr && loop->getRangeStmt() == parent) {
    const QualType entry = loop->getLoopVariable()->getType();
    return IsStdVector(use.getType()) &&
           (!entry->isReferenceType() ||
            entry.getNonReferenceType().isConstQualified());
  }
  // A lambda's own uses are looked at where they stand.
  return isa_and_nonnull<LambdaExpr>(parent);
}

}  // namespace

std::vector<Expr*> InitialisersOf(const FunctionDecl& function) {
  std::vector<Expr*> values;
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function)) {
    for (const CXXCtorInitializer* each : constructor->inits()) {
      if (each->isWritten()) values.push_back(each->getInit());
    }
  }
  return values;
}

Constants::Constants(const FunctionDecl& function)
    : ast_(function.getASTContext()),
      body_(function.getBody()),
      parents_(function.getBody()) {
  for (Expr* value : InitialisersOf(function)) parents_.addStmt(value);
  for (const auto* use : AllIn<DeclRefExpr>(function.getBody())) {
    if (!OnlyReads(*use, parents_)) modified_.insert(use->getDecl());
  }
}

const Expr* Constants::InitialValue(const VarDecl& variable) const {
  if (isa<ParmVarDecl>(variable)) return nullptr;
  const bool is_const =
      variable.getType().getNonReferenceType().isConstant(ast_);
  const bool is_literal_pointer =
      variable.getType()->isPointerType() && !variable.isLocalVarDecl() &&
      variable.getType()->getPointeeType().isConstant(ast_);
  const bool untouched = (variable.hasLocalStorage() || is_literal_pointer) &&
                         !modified_.contains(&variable);
  return is_const || untouched ? variable.getAnyInitializer() : nullptr;
}

std::optional<std::vector<const Expr*>> Constants::AllValues(
    const VarDecl& variable) const {
  std::vector<const Expr*> values;
  if (variable.hasInit()) values.push_back(variable.getInit());
  bool is_known =
      variable.hasLocalStorage() && !variable.getType()->isReferenceType();
  for (const auto* use : AllIn<DeclRefExpr>(body_)) {
    if (use->getDecl() != &variable || OnlyReads(*use, parents_)) continue;
    const Stmt* parent = parents_.getParentIgnoreParens(use);
    const auto* plain = dyn_cast_or_null<BinaryOperator>(parent);
    const auto* overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(parent);
    if (plain != nullptr && plain->getOpcode() == BO_Assign) {
      values.push_back(plain->getRHS());
    } else if (overloaded != nullptr && overloaded->getOperator() == OO_Equal) {
      values.push_back(overloaded->getArg(1));
    } else {
      // A return moves from it.
      is_known &= isa_and_nonnull<ImplicitCastExpr>(parent) &&
                  isa_and_nonnull<CXXConstructExpr>(parents_.getParent(parent));
    }
  }
  return is_known ? std::optional(values) : std::nullopt;
}

const Expr* Constants::Resolve(const Expr* expression) const {
  const VarDecl* variable = NamedVariable(expression);
  const Expr* value = variable != nullptr ? InitialValue(*variable) : nullptr;
  return value != nullptr && NamedVariable(value) != variable
             ? Resolve(value)
             : Strip(expression);
}

std::optional<std::string> Constants::String(const Expr* expression) const {
  expression = Resolve(expression);
  if (const auto* literal = dyn_cast<clang::StringLiteral>(expression))
    return literal->getBytes().str();
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(expression))
    return String(cast->getSubExpr());
  if (const auto* made = dyn_cast<CXXConstructExpr>(expression)) {
    if (made->getNumArgs() == 0) return "";
    const bool single =
        made->getNumArgs() == 1 || isa<CXXDefaultArgExpr>(made->getArg(1));
    return single ? String(made->getArg(0)) : std::nullopt;
  }
  const std::optional<Call> call = AsCall(expression);
  if (!call || call->arguments.empty()) return std::nullopt;
  if (call->name == "GetInputNameByIdx" || call->name == "GetOutputNameByIdx") {
    const std::optional<int64_t> index = Integer(call->arguments[0]);
    return index ? std::optional(Argument::NameAt(*index)) : std::nullopt;
  }
  const std::optional<std::string> first = String(call->arguments[0]);
  if (!first) return std::nullopt;
  if (call->name == "paddle::framework::GradVarName") return *first + "@GRAD";
  if (call->name != "std::operator+") return std::nullopt;
  const std::optional<std::string> second = String(call->arguments[1]);
  return second ? std::optional(*first + *second) : std::nullopt;
}

std::optional<int64_t> Constants::Integer(const Expr* expression) const {
  expression = Resolve(expression);
  Expr::EvalResult result;
  if (expression->isValueDependent() ||
      !expression->EvaluateAsInt(result, ast_))
    return std::nullopt;
  return result.Val.getInt().getExtValue();
}

}  // namespace fluid2phi
