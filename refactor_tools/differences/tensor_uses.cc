// Tensor and LoDTensor become one type, whose copies carry the LoD.
#include "differences/safe_list.h"
#include "differences/use_judge.h"

namespace fluid2phi {

using namespace clang;

namespace {

constexpr char kToldApart[] =
    "it tells a Tensor from a LoDTensor, and phi has one type for both";

// Returns `rows` for `rows.value()`, and null for any other expression.
const Expr* OwnerOfValue(const Expr& expression) {
  const auto* call = dyn_cast<CXXMemberCallExpr>(&expression);
  return call != nullptr && call->getMethodDecl() != nullptr &&
                 call->getMethodDecl()->getNameAsString() == "value" &&
                 IsEitherClass(call->getObjectType(), "framework::SelectedRows")
             ? call->getImplicitObjectArgument()->IgnoreParenImpCasts()
             : nullptr;
}

// The text that reaches a member of `x`, `*x`, `x.y` or `rows.value()`, which
// are safe to evaluate twice. `name` stands for the expression in it.
std::optional<std::string> RepeatableAccess(const Expr& tensor,
                                            const std::string& name,
                                            SourceRange* hole) {
  const Expr* written = tensor.IgnoreParenImpCasts();
  const auto* pointed = dyn_cast<UnaryOperator>(written);
  const bool is_pointed =
      pointed != nullptr && pointed->getOpcode() == UO_Deref;
  if (is_pointed) written = pointed->getSubExpr()->IgnoreParenImpCasts();
  *hole = written->getSourceRange();
  if (const Expr* rows = OwnerOfValue(*written)) written = rows;
  while (const auto* access = dyn_cast<MemberExpr>(written))
    written = access->getBase()->IgnoreParenImpCasts();
  if (!isa<DeclRefExpr, CXXThisExpr>(written)) return std::nullopt;
  return name + (is_pointed ? "->" : ".");
}

// phi has no function that shares everything except the LoD, so this spells it
// out.
std::optional<Replacement> AllButLod(const Invocation& call, UseJudge* judge) {
  Replacement remedy{call.whole->getSourceRange()};
  remedy.holes.resize(2);
  const Expr& source = *call.arguments[0];
  const auto to = RepeatableAccess(*call.object, "$0", &remedy.holes[0]);
  const auto from = RepeatableAccess(source, "$1", &remedy.holes[1]);
  const bool is_statement = isa_and_nonnull<CompoundStmt>(judge->Consumer());
  if (!to || !from || !is_statement || call.whole->getExprLoc().isMacroID() ||
      !HasFixedType(*call.object, judge->function))
    return std::nullopt;
  remedy.text = StrCat(*to, "ShareBufferWith(", *from == "$1->" ? "*$1" : "$1",
                       ");\n", *to, "Resize(", *from, "dims());\n", *to,
                       "set_layout(", *from, "meta().layout)");

  return remedy;
}

void JudgeAssignment(const Invocation& call, const NestedType& nested,
                     UseJudge* judge) {
  const bool is_bare = nested.kind == Differing::kBareTensor;
  if (is_bare && IsOwnedTensor(*call.object, judge)) return;
  const SourceLocation at = call.whole->getExprLoc();
  std::set<Differing>& kinds =
      judge->assigned[judge->unit.sources().getSpellingLoc(at)];
  if (kinds.insert(nested.kind).second && kinds.size() > 1)
    judge->Add(*call.whole, nested,
               "one assignment serves tensors with and without LoD; write one "
               "for each",
               UnsafeUse::Concerns::kPort);
  if (!is_bare) return;
  UnsafeUse& use = judge->Add(*call.object, nested,
                              "assigning phi's tensor would replace its LoD",
                              UnsafeUse::Concerns::kRewrite);
  use.remedy = AllButLod(call, judge);
  use.remedy_suits_rewrite = true;
}

bool IsLastUse(const Expr& value, UseJudge* judge) {
  const VarDecl* variable = NamedVariable(&value);
  if (variable == nullptr || !variable->hasLocalStorage() ||
      variable->getType()->isLValueReferenceType() ||
      variable->getDeclContext() != judge->function)
    return false;
  const SourceManager& sources = judge->unit.sources();
  const auto is_after = [&sources](SourceLocation a, SourceLocation b) {
    return sources.isBeforeInTranslationUnit(b, a);
  };
  bool is_last = llvm::none_of(judge->statements, [&](const Stmt* each) {
    return isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(each) &&
           is_after(each->getBeginLoc(), variable->getLocation());
  });
  for (const auto* name : AllIn<DeclRefExpr>(judge->function->getBody()))
    is_last &= name->getDecl() != variable ||
               !is_after(name->getLocation(), value.getEndLoc());
  return is_last;
}

// fluid's tensors are copied where phi's are moved.
void JudgeMove(const Invocation& call, UseJudge* judge) {
  const Expr& value = *call.arguments[0];
  for (const NestedType& nested : judge->types.NestedIn(value.getType())) {
    if (!IsTensorKind(nested.kind) || !nested.is_inline ||
        IsLastUse(value, judge))
      continue;
    UnsafeUse& use = judge->Add(
        value, nested, "moving from phi's tensor would empty it; copy it");
    if (!IsTensorKind(judge->types.KindOf(value.getType()))) continue;
    const auto* consumer =
        dyn_cast_or_null<CXXOperatorCallExpr>(judge->Consumer());
    use.remedy_suits_rewrite =
        consumer != nullptr && consumer->getOperator() == OO_Equal &&
        IsTensorKind(judge->types.KindOf(consumer->getType()));
    use.remedy = Replacement{call.whole->getSourceRange(),
                             use.remedy_suits_rewrite ? "$0"
                             : HasFixedType(value, judge->function)
                                 ? "phi::DenseTensor($0)"
                                 : "std::decay_t<decltype($0)>($0)",
                             {value.getSourceRange()}};
  }
}

std::set<Differing> TensorKindsIn(const std::vector<QualType>& types,
                                  UseJudge* judge) {
  std::set<Differing> kinds;
  for (const QualType type : types) {
    for (const NestedType& nested :
         judge->types.NestedIn(Pointee(type.getNonReferenceType()))) {
      if (IsTensorKind(nested.kind) && nested.field == nullptr)
        kinds.insert(nested.kind);
    }
  }
  return kinds;
}

// Whether one list has only Tensors where the other has only LoDTensors.
bool WouldMerge(const std::vector<QualType>& a, const std::vector<QualType>& b,
                UseJudge* judge) {
  const std::set<Differing> first = TensorKindsIn(a, judge);
  const std::set<Differing> second = TensorKindsIn(b, judge);
  return !first.empty() && !second.empty() && first != second;
}

// Reports a call that chose a template, and would choose an overload for the
// other tensor class once both classes are one.
void JudgeRivals(const Invocation& call, UseJudge* judge) {
  const FunctionDecl& callee = *call.callee;
  if (callee.getPrimaryTemplate() == nullptr) return;
  for (const NamedDecl* other :
       callee.getDeclContext()->getRedeclContext()->lookup(
           callee.getDeclName())) {
    const FunctionDecl* rival = other->getUnderlyingDecl()->getAsFunction();
    if (rival == nullptr || rival->getNumParams() != callee.getNumParams())
      continue;
    for (unsigned i = 0; i < callee.getNumParams(); ++i) {
      if (WrittenParameterType(callee, i)->isDependentType() &&
          WouldMerge({callee.getParamDecl(i)->getType()},
                     {rival->getParamDecl(i)->getType()}, judge))
        judge->Add(*call.whole, {}, kToldApart, UnsafeUse::Concerns::kPort);
    }
  }
}

}  // namespace

bool IsOwnedTensor(const Expr& expression, UseJudge* judge) {
  const Expr* written = expression.IgnoreParenImpCasts();
  if (const auto* unary = dyn_cast<UnaryOperator>(written))
    return unary->getOpcode() == UO_AddrOf &&
           IsOwnedTensor(*unary->getSubExpr(), judge);
  if (const auto* entry = dyn_cast<ArraySubscriptExpr>(written))
    return entry->getBase()->IgnoreParenImpCasts()->getType()->isArrayType();
  if (judge->types.KindOf(judge->unit.ast().getBaseElementType(
          written->getType())) != Differing::kBareTensor)
    return false;
  if (const auto* name = dyn_cast<DeclRefExpr>(written))
    return !name->getDecl()->getType()->isReferenceType() &&
           !isa<BindingDecl>(name->getDecl());
  if (const auto* access = dyn_cast<MemberExpr>(written))
    return !access->getMemberDecl()->getType()->isReferenceType();
  const auto* call = dyn_cast<CallExpr>(written);
  const CXXRecordDecl* holder =
      call != nullptr && call->getDirectCallee() != nullptr
          ? HolderOf(*call->getDirectCallee())
          : nullptr;
  return written->IgnoreImplicit()->isPRValue() ||
         (holder != nullptr &&
          llvm::is_contained(safe::kOwners,
                             std::string_view(holder->getName())));
}

void JudgeTensorCall(const Invocation& call, UseJudge* judge) {
  const FunctionDecl& callee = *call.callee;
  if (judge->unit.IsUsers(callee)) return JudgeRivals(call, judge);
  if (callee.isInStdNamespace() && callee.getNameAsString() == "move" &&
      call.arguments.size() == 1)
    return JudgeMove(call, judge);
  if (call.object == nullptr) return;
  const NestedType target = judge->AsNested(Pointee(call.object->getType()));
  if (IsTensorKind(target.kind) && callee.getOverloadedOperator() == OO_Equal)
    JudgeAssignment(call, target, judge);
}

void JudgeTensorCast(const CastExpr& conversion, UseJudge* judge) {
  const Expr& operand = *conversion.getSubExpr();
  const NestedType to = judge->AsNested(Pointee(conversion.getType()));
  if (conversion.getCastKind() == CK_Dynamic && IsTensorKind(to.kind))
    judge->Add(conversion, to, kToldApart);

  // A copy that fluid made without the LoD has it in phi. That only shows
  // where the Tensor is taken for its base class.
  const NestedType from = judge->AsNested(Pointee(operand.getType()));
  if (from.kind != Differing::kBareTensor || to.kind != Differing::kNone ||
      !IsClass(conversion.getType(), "phi::DenseTensor"))
    return;
  constexpr char kLodShows[] =
      "a copy of a Tensor has no LoD, and phi's has; declare it as a LoDTensor";
  const bool is_copy = IsOwnedTensor(operand, judge);
  const auto* outer = dyn_cast_or_null<Expr>(judge->Consumer());
  if (const auto* access = dyn_cast_or_null<MemberExpr>(outer)) {
    if (llvm::is_contained(safe::kReachLod,
                           access->getMemberDecl()->getNameAsString()))
      judge->Add(
          operand, from, kLodShows,
          is_copy ? UnsafeUse::Concerns::kBoth : UnsafeUse::Concerns::kRewrite);
    return;
  }
  const std::optional<Invocation> call =
      outer != nullptr ? AsInvocation(*outer) : std::nullopt;
  const bool leaves_lod =
      call && IsRuntime(judge->unit.OriginOf(*call->callee)) &&
      (call->callee->getIdentifier() != nullptr
           ? call->callee->getName() != "ShareDataNoCheckWith"
           : judge->types.KindOf(outer->getType()) == Differing::kBareTensor);
  if (is_copy && !leaves_lod)
    judge->Add(operand, from, kLodShows, UnsafeUse::Concerns::kRewrite);
}

// `rewrite` sees these two in the check of its result.
void JudgeTensorTemplate(const Decl& declaration, UseJudge* judge) {
  const auto compare = [&](ArrayRef<TemplateArgument> special,
                           ArrayRef<TemplateArgument> instance) {
    if (WouldMerge(TypesAmong(special), TypesAmong(instance), judge))
      judge->Add(declaration, {}, kToldApart, UnsafeUse::Concerns::kPort);
  };
  const auto* record = dyn_cast<ClassTemplateSpecializationDecl>(&declaration);
  if (record != nullptr && record->isExplicitSpecialization()) {
    for (const auto* each :
         record->getSpecializedTemplate()->specializations()) {
      if (!each->isExplicitSpecialization())
        compare(record->getTemplateArgs().asArray(),
                each->getTemplateArgs().asArray());
    }
  }
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  if (function != nullptr && function->getPrimaryTemplate() != nullptr &&
      !function->isTemplateInstantiation()) {
    for (const auto* each : function->getPrimaryTemplate()->specializations()) {
      if (each->isTemplateInstantiation())
        compare(function->getTemplateSpecializationArgs()->asArray(),
                each->getTemplateSpecializationArgs()->asArray());
    }
  }
}

void JudgeTensorTrait(const DeclRefExpr& trait, UseJudge* judge) {
  if (!trait.getType()->isBooleanType()) return;
  std::vector<QualType> types;
  const NestedNameSpecifier* qualifier = trait.getQualifier();
  if (const auto* variable =
          dyn_cast<VarTemplateSpecializationDecl>(trait.getDecl())) {
    types = TypesAmong(variable->getTemplateArgs().asArray());
  } else if (qualifier != nullptr && qualifier->getAsType() != nullptr) {
    types = {QualType(qualifier->getAsType(), 0)};
  }
  if (TensorKindsIn(types, judge).size() > 1)
    judge->Add(trait, {}, kToldApart, UnsafeUse::Concerns::kPort);
}

}  // namespace fluid2phi
