#include "differences/unsafe_uses.h"

#include "differences/safe_list.h"
#include "differences/use_judge.h"
#include "syntax/cursor_visitor.h"

namespace fluid2phi {

using namespace clang;

namespace {

using Concerns = UnsafeUse::Concerns;

// As `LOG(INFO) << a << b`.
bool WritesToLog(const Expr* expression) {
  for (;;) {
    expression = expression->IgnoreParenImpCasts();
    const auto* write = dyn_cast<CXXOperatorCallExpr>(expression);
    if (write == nullptr || write->getOperator() != OO_LessLess) break;
    expression = write->getArg(0);
  }
  const auto* stream = dyn_cast<CXXMemberCallExpr>(expression);
  return stream != nullptr && stream->getMethodDecl() != nullptr &&
         QualifiedName(*stream->getMethodDecl()) ==
             "google::LogMessage::stream";
}

// Reports a call of one of fluid's functions, whose name must then stay.
UnsafeUse& ReportCallee(const Invocation& call, const Expr& subject,
                        const std::string& reason, UseJudge* judge) {
  UnsafeUse& use =
      judge->Add(subject, judge->AsNested(Pointee(subject.getType())), reason,
                 Concerns::kRewrite);
  use.at = call.name->getExprLoc();
  if (const auto* name = dyn_cast<DeclRefExpr>(call.name))
    use.at = name->getLocation();
  use.callee = QualifiedName(*call.callee);
  return use;
}

// Whether the last two arguments are known to be at least `least` apart, as in
// Slice(i, i + 1).
bool HasRangeOf(int least, const Invocation& call, const ASTContext& ast) {
  const Expr* end = call.arguments.back()->IgnoreParenImpCasts();
  const Expr* begin = call.arguments.end()[-2]->IgnoreParenImpCasts();
  const auto first = begin->getIntegerConstantExpr(ast);
  const auto last = end->getIntegerConstantExpr(ast);
  if (first && last) return last->getExtValue() - first->getExtValue() >= least;
  const auto* sum = dyn_cast<BinaryOperator>(end);
  if (sum == nullptr || sum->getOpcode() != BO_Add) return false;
  const auto step = sum->getRHS()->getIntegerConstantExpr(ast);
  const auto profile = [&ast](const Expr* expression) {
    llvm::FoldingSetNodeID id;
    expression->IgnoreParenImpCasts()->Profile(id, ast, /*Canonical=*/true);
    return id;
  };
  return step && step->getExtValue() >= least && !begin->HasSideEffects(ast) &&
         profile(begin) == profile(sum->getLHS());
}

void JudgeLenientCall(const Invocation& call, UseJudge* judge) {
  const StringRef name = call.callee->getName();
  const ASTContext& ast = judge->unit.ast();
  if ((name == "Slice" && HasRangeOf(1, call, ast)) ||
      (name == "slice_ddim" && HasRangeOf(0, call, ast)))
    return;
  UnsafeUse& use =
      ReportCallee(call, call.object != nullptr ? *call.object : *call.whole,
                   "phi's form goes on where fluid's throws", judge);
  // A tensor without memory has a type in phi, but its elements still throw.
  if (name == "type") use.when = UnsafeUse::When::kCaught;
  if (name != "Slice") return;
  use.callee.clear();
  use.remedy = Replacement{
      call.whole->getSourceRange(),
      "$FSliceRows($0, $1, $2)",
      {call.object->getSourceRange(), call.arguments[0]->getSourceRange(),
       call.arguments[1]->getSourceRange()},
      {"\"fluid2phi/slice_rows.h\""}};
  use.remedy_suits_rewrite = true;
}

// Whether the result is converted or computed with, and so loses its type.
bool IsWidenedAtOnce(UseJudge* judge) {
  const Stmt* parent = judge->Consumer();
  if (const auto* declarations = dyn_cast_or_null<DeclStmt>(parent)) {
    return llvm::none_of(declarations->decls(), [](const Decl* each) {
      return cast<VarDecl>(each)->getType()->getContainedAutoType() != nullptr;
    });
  }
  if (isa_and_nonnull<ReturnStmt>(parent))
    return judge->function->getReturnType()->getContainedAutoType() == nullptr;
  const auto* outer = dyn_cast_or_null<Expr>(parent);
  const std::optional<Invocation> call =
      outer != nullptr ? AsInvocation(*outer) : std::nullopt;
  return call ? !call->callee->isOverloadedOperator() &&
                    call->callee->getPrimaryTemplate() == nullptr
              : isa_and_nonnull<BinaryOperator, ExplicitCastExpr,
                                ArraySubscriptExpr, CompoundStmt>(parent);
}

// `port` has a rule of its own for this.
void JudgeUntypedData(const Invocation& call, UseJudge* judge) {
  const auto* access = dyn_cast<MemberExpr>(call.name);
  if (access == nullptr || access->getNumTemplateArgs() == 0) return;
  UnsafeUse& use =
      judge->Add(*call.object, judge->AsNested(Pointee(call.object->getType())),
                 "phi's tensor has no data<void>(); call data()",
                 UnsafeUse::Concerns::kRewrite);
  // A template's argument may be another type elsewhere.
  if (access->getTemplateArgs()
          ->getArgument()
          .getAsType()
          ->getAs<SubstTemplateTypeParmType>() != nullptr)
    return;
  use.remedy = Replacement{TemplateMemberRange(*access), "data"};
  use.remedy_suits_rewrite = true;
}

void JudgeFluidCall(const Invocation& call, UseJudge* judge) {
  if (call.name == nullptr || call.callee->getIdentifier() == nullptr) return;
  const std::string name = QualifiedName(*call.callee);
  if (llvm::is_contained(safe::kOnlyInMessages, name) &&
      !judge->IsInMessage()) {
    ReportCallee(call, *call.arguments[0], "phi's function gives another text",
                 judge);
  } else if (llvm::is_contained(safe::kLenientInPhi, name) &&
             !call.whole->isInstantiationDependent()) {
    JudgeLenientCall(call, judge);
  } else if (name == "paddle::framework::Tensor::data") {
    JudgeUntypedData(call, judge);
  } else if (call.callee->getName() == "GetDeviceId" &&
             call.object != nullptr && !IsWidenedAtOnce(judge) &&
             !judge->IsInMessage()) {
    const SourceRange whole = call.whole->getSourceRange();
    judge
        ->Add(*call.object, judge->AsNested(Pointee(call.object->getType())),
              "phi gives a device's number as a character; cast it to int")
        .remedy = Replacement{whole, "static_cast<int>($0)", {whole}};
  }
}

// Whether each half type holds the constant as it is.
bool IsExactAsHalf(const Expr& value, const ASTContext& ast) {
  Expr::EvalResult result;
  if (value.isValueDependent() || !value.EvaluateAsRValue(result, ast) ||
      !(result.Val.isInt() || result.Val.isFloat()))
    return false;
  const llvm::APFloat number =
      result.Val.isFloat()
          ? result.Val.getFloat()
          : llvm::APFloat(result.Val.getInt().signedRoundToDouble());
  return llvm::all_of(
      std::array{&llvm::APFloat::IEEEhalf(), &llvm::APFloat::BFloat()},
      [&number](const llvm::fltSemantics* format) {
        bool is_rounded = false;
        llvm::APFloat(number).convert(*format, llvm::APFloat::rmTowardZero,
                                      &is_rounded);
        return !is_rounded;
      });
}

// Every construction of a half type rounds, except a copy or an exact constant.
void JudgeRounding(const Invocation& call, UseJudge* judge) {
  const NestedType nested = judge->AsNested(call.whole->getType());
  if (nested.kind != Differing::kHalf) return;
  const auto* owner = dyn_cast<CXXRecordDecl>(call.callee->getDeclContext());
  const std::string name = call.callee->getNameAsString();
  if (owner != nullptr && owner->getName() == "numeric_limits") {
    if (name == "epsilon" || name == "min")
      judge->Add(*call.whole, nested, "phi's half types have other limits",
                 Concerns::kRewrite);
    return;
  }
  const bool stores = isa<CXXConstructorDecl>(call.callee) ||
                      call.callee->getOverloadedOperator() == OO_Equal;
  const bool is_exact = llvm::all_of(call.arguments, [&](const Expr* each) {
    return judge->types.KindOf(each->getType()) == Differing::kHalf ||
           IsExactAsHalf(*each, judge->unit.ast());
  });
  const bool only_finds = call.whole->isGLValue() && !stores &&
                          !CXXOperatorCallExpr::isAssignmentOp(
                              call.callee->getOverloadedOperator());
  if ((stores && is_exact) || only_finds) return;
  judge
      ->Add(*call.whole, nested, "fluid's half types cut off what phi's round",
            Concerns::kRewrite)
      .when = UnsafeUse::When::kOutsideKernels;
}

void JudgeTypeId(const CXXTypeidExpr& identity, UseJudge* judge) {
  const QualType type = identity.isTypeOperand()
                            ? identity.getTypeOperand(judge->unit.ast())
                            : identity.getExprOperand()->getType();
  const auto* access = dyn_cast_or_null<MemberExpr>(judge->Consumer());
  const bool is_named = access != nullptr &&
                        access->getMemberDecl()->getDeclName().isIdentifier();
  for (const NestedType& nested : judge->types.NestedIn(Pointee(type))) {
    // Two values that are compared with each other change type together.
    if (nested.field != nullptr || judge->IsInMessage() ||
        !(is_named || IsTensorKind(nested.kind)))
      continue;
    const Expr* subject = &identity;
    if (!identity.isTypeOperand()) subject = identity.getExprOperand();
    judge->Add(*subject, nested, "typeid gives another answer for phi's type");
  }
}

void JudgeSize(const UnaryExprOrTypeTraitExpr& size, UseJudge* judge) {
  for (const NestedType& nested :
       judge->types.NestedIn(size.getTypeOfArgument())) {
    const bool is_resized =
        nested.kind == Differing::kRows ||
        (nested.kind == Differing::kAlike &&
         (cast<CXXRecordDecl>(nested.type)->isPolymorphic() ||
          nested.type->getName() == "Generator"));
    const Expr* subject = &size;
    if (!size.isArgumentType()) subject = size.getArgumentExpr();
    if (is_resized && nested.is_inline)
      judge->Add(*subject, nested, "phi's type has another size");
  }
}

class UnsafeUseVisitor : public CursorVisitor<UnsafeUseVisitor> {
 public:
  explicit UnsafeUseVisitor(UseJudge* judge)
      : CursorVisitor(judge), judge_(*judge) {}

  static bool shouldVisitImplicitCode() { return true; }

  bool TraverseDecl(Decl* declaration) {
    const auto* function = dyn_cast_or_null<FunctionDecl>(declaration);
    // A defaulted function is checked through the members of its class.
    if (function != nullptr && function->isDefaulted()) return true;
    return CursorVisitor::TraverseDecl(declaration);
  }

  bool VisitDecl(Decl* declaration) {
    JudgeDefaultIn(*declaration, &judge_);
    JudgeTensorTemplate(*declaration, &judge_);
    if (const auto* value = dyn_cast<ValueDecl>(declaration))
      JudgeEnumStorage(*value, &judge_);
    return true;
  }

  bool VisitStmt(Stmt* statement) {
    const auto* expression = dyn_cast<Expr>(statement);
    if (expression != nullptr &&
        (expression->isTypeDependent() || expression->getType().isNull()))
      return true;
    JudgeDefaultIn(*statement, &judge_);
    const std::optional<Invocation> call =
        expression != nullptr ? AsInvocation(*expression) : std::nullopt;
    if (call) {
      JudgeCall(*call);
      return true;
    }
    JudgeEnumOperands(*statement, &judge_);
    if (const auto* conversion = dyn_cast<CastExpr>(statement))
      JudgeTensorCast(*conversion, &judge_);
    if (const auto* name = dyn_cast<DeclRefExpr>(statement))
      JudgeTensorTrait(*name, &judge_);
    if (const auto* identity = dyn_cast<CXXTypeidExpr>(statement))
      JudgeTypeId(*identity, &judge_);
    if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(statement))
      JudgeSize(*size, &judge_);
    return true;
  }

 private:
  void JudgeCall(const Invocation& call) {
    const Origin origin = judge_.unit.OriginOf(*call.callee);
    JudgeEnumArguments(call, &judge_);
    JudgeTensorCall(call, &judge_);
    if (origin != Origin::kUser) JudgeRounding(call, &judge_);
    if (origin == Origin::kLegacy) JudgeFluidCall(call, &judge_);
    if (origin == Origin::kExternal) JudgeLibraryCall(call, &judge_);
  }

  UseJudge& judge_;
};

}  // namespace

UnsafeUse& UseJudge::Add(const Expr& subject, const NestedType& nested,
                         std::string reason, UnsafeUse::Concerns concerns) {
  UnsafeUse& use = unsafe_uses.emplace_back(UnsafeUse{
      &subject, nested, subject.getExprLoc(), std::move(reason), concerns});
  // An implicit expression may have no location, so the enclosing one gives it.
  for (const Stmt* each : llvm::reverse(statements)) {
    if (use.at.isInvalid()) use.at = each->getBeginLoc();
    use.is_in_try |= isa<CXXTryStmt>(each);
  }
  if (use.at.isInvalid() && function != nullptr)
    use.at = function->getLocation();
  use.function = function;
  return use;
}

UnsafeUse& UseJudge::Add(const Decl& subject, const NestedType& nested,
                         std::string reason, UnsafeUse::Concerns concerns) {
  UnsafeUse& use = unsafe_uses.emplace_back(UnsafeUse{
      &subject, nested, subject.getLocation(), std::move(reason), concerns});
  use.function = function;
  return use;
}

bool UseJudge::IsInMessage() {
  for (const Stmt* statement : llvm::reverse(statements)) {
    const auto* expression = dyn_cast<Expr>(statement);
    const auto* binary = dyn_cast<BinaryOperator>(statement);
    if (expression == nullptr || isa<LambdaExpr>(expression) ||
        (binary != nullptr && binary->isAssignmentOp()))
      return false;
    const std::optional<Invocation> call = AsInvocation(*expression);
    if (!call) continue;
    if (unit.IsUsers(*call->callee)) return false;
    const bool takes_error =
        !call->arguments.empty() &&
        IsClass(call->arguments[0]->getType(), "common::ErrorSummary");
    if (IsClass(expression->getType(), "common::ErrorSummary") ||
        (takes_error && call->callee->isNoReturn()) || WritesToLog(expression))
      return true;
  }
  return false;
}

NestedType UseJudge::AsNested(QualType type) {
  const Differing kind = types.KindOf(type);
  return {kind != Differing::kNone ? type->getAsTagDecl() : nullptr, kind};
}

std::vector<UnsafeUse> FindUnsafeUses(const std::vector<Decl*>& declarations,
                                      const Rules& rules, Unit* unit) {
  UseJudge judge(rules, unit);
  UnsafeUseVisitor visitor(&judge);
  for (Decl* declaration : declarations) visitor.TraverseDecl(declaration);
  return std::move(judge.unsafe_uses);
}

}  // namespace fluid2phi
