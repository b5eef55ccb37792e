// What may be done with a dtype or a layout, whose numbers differ in phi.
#include "api/headers.h"
#include "differences/safe_list.h"
#include "differences/use_judge.h"

namespace fluid2phi {

using namespace clang;

namespace {

constexpr char kUsedAsNumber[] =
    "it is used as a number, and phi numbers it differently; cast it to int, "
    "or compare it with the enumerators";
constexpr char kUsedAsBytes[] =
    "its bytes are used, and phi numbers it differently; keep it as an int";

// Converts the value to fluid's number, so that a port prints and orders it
// alike.
std::optional<Replacement> AsFluidNumber(const Expr& value,
                                         const NestedType& nested,
                                         UseJudge* judge) {
  if (nested.kind != Differing::kDataType ||
      !value.getType()->isEnumeralType() ||
      !HasFixedType(value, judge->function))
    return std::nullopt;
  return Replacement{value.getSourceRange(),
                     "phi::TransToProtoVarType($0)",
                     {value.getSourceRange()},
                     {header::kDataTypeUtils}};
}

bool HaveOneType(const Expr& a, const Expr& b, UseJudge* judge) {
  return judge->unit.ast().hasSameUnqualifiedType(
      a.IgnoreParenImpCasts()->getType(), b.IgnoreParenImpCasts()->getType());
}

// Whether the nearest switch has one type in its condition and all its labels.
bool SwitchesWithinOneType(UseJudge* judge) {
  const auto found = llvm::find_if(llvm::reverse(judge->statements),
                                   llvm::IsaPred<SwitchStmt>);
  const auto& choice = *cast<SwitchStmt>(*found);
  for (const SwitchCase* each = choice.getSwitchCaseList(); each != nullptr;
       each = each->getNextSwitchCase()) {
    const auto* label = dyn_cast<CaseStmt>(each);
    if (label != nullptr &&
        !HaveOneType(*choice.getCond(), *label->getLHS(), judge))
      return false;
  }
  return true;
}

// The compiler turns an unscoped enum into a number for almost any purpose.
void JudgePromotion(const Expr& value, const NestedType& nested,
                    UseJudge* judge) {
  const Stmt* parent = judge->Consumer();
  const auto* binary = dyn_cast_or_null<BinaryOperator>(parent);
  const bool is_within_type =
      binary != nullptr && binary->isComparisonOp() &&
      HaveOneType(*binary->getLHS(), *binary->getRHS(), judge);
  const auto* call = dyn_cast_or_null<CallExpr>(parent);
  const FunctionDecl* callee =
      call != nullptr ? call->getDirectCallee() : nullptr;
  const bool is_printed =
      callee != nullptr &&
      (callee->isVariadic() || callee->getOverloadedOperator() == OO_LessLess);
  if ((is_within_type && binary->isEqualityOp()) ||
      (isa_and_nonnull<SwitchStmt, CaseStmt>(parent) &&
       SwitchesWithinOneType(judge)) ||
      (is_printed && judge->IsInMessage()))
    return;
  // Elsewhere phi's scoped enum does not compile, or a port has a rule.
  if (!is_within_type && !is_printed) {
    judge->Add(value, nested, kUsedAsNumber, UnsafeUse::Concerns::kRewrite);
    return;
  }
  judge->Add(value, nested, kUsedAsNumber).remedy =
      AsFluidNumber(value, nested, judge);
}

// As the casts that memcpy, fwrite and their kin need.
void JudgeBytes(const CastExpr& conversion, UseJudge* judge) {
  if (!llvm::is_contained(
          {CK_BitCast, CK_LValueBitCast, CK_LValueToRValueBitCast,
           CK_PointerToIntegral, CK_IntegralToPointer},
          conversion.getCastKind()))
    return;
  for (const Expr* side : {cast<Expr>(&conversion), conversion.getSubExpr()}) {
    for (const NestedType& nested :
         judge->types.NestedIn(Pointee(side->getType()))) {
      if (IsEnumKind(nested.kind) && nested.is_inline)
        judge->Add(*side, nested, kUsedAsBytes);
    }
  }
}

void JudgeEnumCast(const CastExpr& conversion, UseJudge* judge) {
  JudgeBytes(conversion, judge);
  const Expr& operand = *conversion.getSubExpr();
  const NestedType from = judge->AsNested(operand.getType());
  const NestedType to = judge->AsNested(conversion.getType());
  if (from.type == to.type || conversion.getType()->isVoidType()) return;
  // Clang spells the argument of a template's enum parameter as a cast number.
  if (judge->statements.size() > 1 &&
      isa<SubstNonTypeTemplateParmExpr>(judge->statements.end()[-2]))
    return;
  const auto* automatic = dyn_cast<ImplicitCastExpr>(&conversion);
  // A port has a rule for a cast that is written.
  const bool is_written =
      automatic == nullptr || automatic->isPartOfExplicitCast();
  if (IsEnumKind(to.kind))
    judge->Add(conversion, to, kUsedAsNumber,
               is_written ? UnsafeUse::Concerns::kRewrite
                          : UnsafeUse::Concerns::kBoth);
  if (!IsEnumKind(from.kind)) return;
  if (is_written) {
    judge->Add(operand, from, kUsedAsNumber, UnsafeUse::Concerns::kRewrite);
  } else {
    JudgePromotion(operand, from, judge);
  }
}

bool OnlyPassesOn(const Stmt& statement) {
  if (const auto* binary = dyn_cast<BinaryOperator>(&statement))
    return binary->getOpcode() == BO_Assign || binary->isCommaOp() ||
           binary->isEqualityOp();
  if (const auto* unary = dyn_cast<UnaryOperator>(&statement))
    return unary->getOpcode() == UO_AddrOf;
  if (const auto* label = dyn_cast<CaseStmt>(&statement))
    return !label->caseStmtIsGNURange();
  // A call through a pointer, whose parameters have the arguments' types.
  if (isa<CallExpr>(statement)) return true;
  return isa<Expr>(statement)
             ? isa<ParenExpr, FullExpr, MaterializeTemporaryExpr,
                   AbstractConditionalOperator, OpaqueValueExpr, InitListExpr,
                   DesignatedInitExpr, ArrayInitLoopExpr, LambdaExpr,
                   CXXNewExpr, SubstNonTypeTemplateParmExpr, CXXTypeidExpr,
                   UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(statement)
             : !isa<AsmStmt>(statement);
}

}  // namespace

void JudgeEnumOperands(const Stmt& statement, UseJudge* judge) {
  if (const auto* conversion = dyn_cast<CastExpr>(&statement))
    return JudgeEnumCast(*conversion, judge);
  const auto* label = dyn_cast<CaseStmt>(&statement);
  for (const Stmt* child : statement.children()) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (operand == nullptr) continue;
    if (label != nullptr) operand = operand->IgnoreParenImpCasts();
    const NestedType nested = judge->AsNested(operand->getType());
    if (!IsEnumKind(nested.kind) || OnlyPassesOn(statement)) continue;
    const bool is_thrown = isa<CXXThrowExpr>(statement);
    judge->Add(
        *operand, nested,
        is_thrown ? "a handler may be waiting for fluid's type"
                  : "it is ordered or computed with, and phi numbers it "
                    "differently; compare it with the enumerators",
        is_thrown ? UnsafeUse::Concerns::kRewrite : UnsafeUse::Concerns::kBoth);
  }
  // As `DataLayout layout{1}`.
  const auto* list = dyn_cast<InitListExpr>(&statement);
  const NestedType made =
      list != nullptr ? judge->AsNested(list->getType()) : NestedType();
  if (IsEnumKind(made.kind) && list->getNumInits() == 1 &&
      !list->getInit(0)->getType()->isEnumeralType())
    judge->Add(*list, made, kUsedAsNumber);
}

void JudgeEnumArguments(const Invocation& call, UseJudge* judge) {
  const FunctionDecl& callee = *call.callee;
  const bool is_runtime = IsRuntime(judge->unit.OriginOf(callee));
  for (const auto& [index, argument] : llvm::enumerate(call.arguments)) {
    const bool is_variadic = index >= callee.getNumParams();
    if (!is_variadic && !is_runtime) continue;
    for (const NestedType& nested :
         judge->types.NestedIn(argument->getType())) {
      if (!IsEnumKind(nested.kind) || (nested.field != nullptr && !is_variadic))
        continue;
      // Paddle's templates print what they are given, but for these.
      const bool may_print =
          is_variadic || callee.getOverloadedOperator() == OO_LessLess ||
          (callee.getPrimaryTemplate() != nullptr &&
           WrittenParameterType(callee, index)->isDependentType() &&
           !IsClass(call.whole->getType(), "framework::OpKernelType") &&
           !llvm::is_contained(safe::kEqualityChecks, QualifiedName(callee)));
      if (!may_print || judge->IsInMessage()) continue;
      judge
          ->Add(*argument, nested,
                "it may be printed, and phi prints it differently; give its "
                "number or name yourself")
          .remedy = AsFluidNumber(*argument, nested, judge);
    }
  }
}

void JudgeEnumStorage(const ValueDecl& declaration, UseJudge* judge) {
  const auto* field = dyn_cast<FieldDecl>(&declaration);
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  const bool is_bytes = field != nullptr &&
                        (field->isBitField() || field->getParent()->isUnion());
  const bool is_caught = variable != nullptr && variable->isExceptionVariable();
  if (!is_bytes && !is_caught) return;
  for (const NestedType& nested :
       judge->types.NestedIn(declaration.getType())) {
    if (!IsEnumKind(nested.kind)) continue;
    if (is_bytes) {
      judge->Add(declaration, nested, kUsedAsBytes);
    } else if (nested.field == nullptr) {
      judge->Add(declaration, nested, "fluid's type may be thrown",
                 UnsafeUse::Concerns::kRewrite);
    }
  }
}

}  // namespace fluid2phi
