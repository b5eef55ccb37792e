#include "rewrite/analysis/value_flow.h"

namespace fluid2phi {

using namespace clang;

namespace {

void TieAll(const Expr& a, const Expr& b, FamilySet families,
            UseFinder* finder) {
  for (const int family : Each(families))
    finder->flow.Tie(finder->Of(a, family), finder->Of(b, family));
}

void AllMustStay(const Expr& value, FamilySet families, Diag diagnostic,
                 const std::string& message, UseFinder* finder) {
  for (const int family : Each(families))
    finder->MustStay(finder->Of(value, family), value.getExprLoc(), diagnostic,
                     message);
}

void Initialize(const Decl& target, QualType type, const Expr* value,
                UseFinder* finder) {
  if (value == nullptr) return;
  const auto* made = dyn_cast<CXXConstructExpr>(value->IgnoreImplicit());
  const bool is_built_here =
      made != nullptr && !isa<CXXTemporaryObjectExpr>(made) &&
      !made->getConstructor()->isCopyOrMoveConstructor() &&
      !type->isReferenceType();
  for (const int family : Each(finder->families.In(type))) {
    if (is_built_here || type->getContainedAutoType() != nullptr) {
      finder->flow.Tie(finder->Of(*value, family), finder->Of(target, family));
    } else {
      FlowInto(*value, type, family, finder->Of(target, family), finder);
    }
  }
}

void FollowCast(const CastExpr& cast, UseFinder* finder) {
  const Expr& operand = *cast.getSubExpr();
  const FamilySet from = finder->families.In(operand);
  const FamilySet to = finder->families.In(cast);
  TieAll(cast, operand, from | to, finder);
  if (from == to || cast.getType()->isVoidType()) return;
  const bool hides_type = llvm::is_contained(
      {CK_BitCast, CK_LValueBitCast, CK_BaseToDerived, CK_Dynamic},
      cast.getCastKind());

  // A pointer that is only compared or printed is never cast back.
  const auto* outer = dyn_cast_or_null<CXXOperatorCallExpr>(finder->Parent());
  const auto* test = dyn_cast_or_null<BinaryOperator>(finder->Parent());
  const bool is_only_an_address =
      isa<ImplicitCastExpr>(cast) &&
      ((outer != nullptr && outer->getOperator() == OO_LessLess) ||
       (test != nullptr && test->isComparisonOp()));
  if (hides_type && !is_only_an_address) {
    const bool is_downcast = cast.getCastKind() == CK_BaseToDerived ||
                             cast.getCastKind() == CK_Dynamic;
    AllMustStay(
        cast,
        (is_downcast ? to & ~from : from ^ to) & finder->families.objects(),
        Diag::kChangesMeaning, "a cast hides which type it has", finder);
  }
}

void FollowReference(const Expr& reference, const ValueDecl& target,
                     UseFinder* finder) {
  const FamilySet families = finder->families.In(reference);
  const Origin origin = finder->unit.OriginOf(target);
  if (origin != Origin::kUser) {
    // A member of a template has the type that its object or qualifier gives.
    if (!isa<ClassTemplateSpecializationDecl>(target.getDeclContext()))
      AllMustStay(reference, families, Diag::kFluidInterface,
                  QualifiedName(target) + " has fluid's type", finder);
    return;
  }
  for (const int family : Each(families)) {
    finder->flow.Tie(finder->Of(reference, family), finder->Of(target, family));
    const auto* function = dyn_cast<FunctionDecl>(&target);
    if (function == nullptr) continue;
    for (const ParmVarDecl* parameter : function->parameters())
      finder->flow.Tie(finder->Of(reference, family),
                       finder->Of(*parameter, family));
  }
}

// What a template does with a value shows only in its instantiations.
void FollowDependent(const Expr& expression, UseFinder* finder) {
  if (isa<UnresolvedMemberExpr, ExplicitCastExpr>(expression)) return;
  for (const Stmt* child : expression.children()) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (operand == nullptr) continue;
    AllMustStay(
        *operand, finder->families.In(*operand) & ~finder->families.selectors(),
        Diag::kNeverInstantiated,
        "no parsed file instantiates the template that uses it", finder);
  }
}

bool FollowAggregate(const InitListExpr& list, UseFinder* finder) {
  const RecordDecl* record =
      list.getType().isNull() ? nullptr : list.getType()->getAsRecordDecl();
  if (record == nullptr || !list.isSemanticForm() || list.isTransparent() ||
      !finder->unit.IsUsers(*record))
    return false;
  const auto values = list.inits().drop_front(std::min<size_t>(
      cast<CXXRecordDecl>(record)->getNumBases(), list.getNumInits()));
  for (const auto [field, value] : llvm::zip(record->fields(), values))
    Initialize(*field, field->getType(), value, finder);
  return true;
}

void TieToTemplates(QualType type, llvm::function_ref<Id(int)> owner,
                    UseFinder* finder) {
  const NamedDecl* pattern = nullptr;
  ArrayRef<TemplateArgument> arguments;
  const Type* canonical = type.getCanonicalType().getTypePtr();
  if (const auto* dependent = dyn_cast<TemplateSpecializationType>(canonical)) {
    pattern = dependent->getTemplateName().getAsTemplateDecl();
    arguments = dependent->template_arguments();
  } else if (const auto* special =
                 dyn_cast_or_null<ClassTemplateSpecializationDecl>(
                     canonical->getAsTagDecl())) {
    pattern = special->getSpecializedTemplate();
    arguments = special->getTemplateArgs().asArray();
  }
  if (pattern == nullptr || !finder->unit.IsUsers(*pattern)) return;
  for (const int family : Each(finder->families.In(arguments)))
    finder->flow.Tie(owner(family), finder->ArgumentsOf(*pattern, family));
}

// A specialisation spells types where the template has parameters.
void FollowSpecialization(const FunctionDecl& function, UseFinder* finder) {
  const auto tie = [&](const NamedDecl& pattern,
                       ArrayRef<TemplateArgument> arguments) {
    for (const int family : Each(finder->families.In(arguments))) {
      const bool is_selector = Has(finder->families.selectors(), family);
      if (!is_selector && function.getTemplateSpecializationKind() !=
                              TSK_ExplicitSpecialization)
        continue;
      finder->flow.Tie(finder->Of(function, family),
                       finder->ArgumentsOf(pattern, family));
      for (const ParmVarDecl* parameter : function.parameters()) {
        if (Has(finder->families.In(parameter->getType()), family))
          finder->flow.Tie(finder->Of(*parameter, family),
                           finder->ArgumentsOf(pattern, family));
      }
    }
  };
  if (const TemplateArgumentList* arguments =
          function.getTemplateSpecializationArgs())
    tie(function, arguments->asArray());
  if (const auto* record =
          dyn_cast<ClassTemplateSpecializationDecl>(function.getDeclContext()))
    tie(*record, record->getTemplateArgs().asArray());
}

}  // namespace

bool IsEmptyBraces(const Expr& value) {
  const auto* made = dyn_cast<CXXConstructExpr>(value.IgnoreImplicit());
  return made != nullptr && made->getNumArgs() == 0 &&
         !isa<CXXTemporaryObjectExpr>(made);
}

void FlowInto(const Expr& value, QualType type, int family, Id target,
              UseFinder* finder, bool is_brief) {
  if (!Has(finder->families.In(value), family)) return;
  const Rule* rule = finder->families.RuleFor(type);
  const bool is_plain =
      rule != nullptr && finder->families.IndexOf(rule->family) == family;
  const Rule::Converts converts = is_plain && !IsEmptyBraces(value)
                                      ? rule->converts
                                      : Rule::Converts::kNever;
  const bool is_copy =
      type->isRecordType() || (is_brief && type->isReferenceType() &&
                               type->getPointeeType().isConstQualified());
  if (converts == Rule::Converts::kBothWays && is_copy) return;
  if (converts >= Rule::Converts::kToPhi ||
      (converts == Rule::Converts::kReferenceToPhi &&
       type->isReferenceType())) {
    finder->flow.Imply(target, finder->Of(value, family));
  } else {
    finder->flow.Tie(target, finder->Of(value, family));
  }
}

void FollowExpression(const Expr& expression, UseFinder* finder) {
  if (const auto* reference = dyn_cast<DeclRefExpr>(&expression))
    return FollowReference(expression, *reference->getDecl(), finder);
  if (expression.isTypeDependent() || expression.getType().isNull())
    return FollowDependent(expression, finder);
  if (const auto* cast = dyn_cast<CastExpr>(&expression))
    return FollowCast(*cast, finder);
  if (const auto* access = dyn_cast<MemberExpr>(&expression)) {
    if (isa<CXXMethodDecl>(access->getMemberDecl())) return;
    FollowReference(expression, *access->getMemberDecl(), finder);
    return TieAll(expression, *access->getBase(),
                  finder->families.In(expression) &
                      finder->families.In(*access->getBase()),
                  finder);
  }
  if (const auto* list = dyn_cast<InitListExpr>(&expression);
      list != nullptr && FollowAggregate(*list, finder))
    return;
  if (isa<LambdaExpr>(expression)) return;
  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  if (binary != nullptr && binary->getOpcode() == BO_Assign) {
    for (const int family : Each(finder->families.In(expression))) {
      FlowInto(*binary->getRHS(), expression.getType(), family,
               finder->Of(*binary->getLHS(), family), finder);
    }
    return TieAll(expression, *binary->getLHS(),
                  finder->families.In(expression), finder);
  }
  for (const Stmt* child : expression.children()) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (operand == nullptr) continue;
    const Expr& written = binary != nullptr && binary->isComparisonOp()
                              ? *operand->IgnoreImpCasts()
                              : *operand;
    TieAll(expression, written, finder->families.In(written), finder);
  }
}

void FollowStatement(const Stmt& statement, UseFinder* finder) {
  if (const auto* result = dyn_cast<ReturnStmt>(&statement);
      result != nullptr && finder->function != nullptr) {
    Initialize(*finder->function, finder->function->getReturnType(),
               result->getRetValue(), finder);
  } else if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) {
    const Expr& value = *choice->getCond()->IgnoreImpCasts();
    for (const SwitchCase* each = choice->getSwitchCaseList(); each != nullptr;
         each = each->getNextSwitchCase()) {
      const auto* label = dyn_cast<CaseStmt>(each);
      if (label == nullptr) continue;
      const Expr& constant = *label->getLHS()->IgnoreImpCasts();
      TieAll(value, constant, finder->families.In(value), finder);
    }
  }
}

void FollowDeclaration(const Decl& declaration, UseFinder* finder) {
  if (const auto* variable = dyn_cast<VarDecl>(&declaration)) {
    Initialize(declaration, variable->getType(), variable->getInit(), finder);
  } else if (const auto* field = dyn_cast<FieldDecl>(&declaration)) {
    Initialize(declaration, field->getType(), field->getInClassInitializer(),
               finder);
  } else if (const auto* binding = dyn_cast<BindingDecl>(&declaration)) {
    for (const int family : Each(finder->families.In(binding->getType())))
      finder->flow.Tie(finder->Of(declaration, family),
                       finder->Of(*binding->getDecomposedDecl(), family));
  } else if (const auto* alias = dyn_cast<TypedefNameDecl>(&declaration);
             alias != nullptr && alias->getPreviousDecl() != nullptr) {
    for (const int family :
         Each(finder->families.In(alias->getUnderlyingType())))
      finder->flow.Tie(finder->Of(declaration, family),
                       finder->Of(*alias->getPreviousDecl(), family));
  } else if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    FollowSpecialization(*function, finder);
    const auto* constructor = dyn_cast<CXXConstructorDecl>(function);
    if (constructor == nullptr) return;
    for (const CXXCtorInitializer* each : constructor->inits()) {
      if (const FieldDecl* member = each->getAnyMember())
        Initialize(*member, member->getType(), each->getInit(), finder);
    }
  }
}

void FollowType(TypeLoc type, llvm::function_ref<Id(int)> owner,
                UseFinder* finder) {
  const FamilySet families = finder->families.In(type.getType());
  if (families == 0) return;
  TieToTemplates(type.getType(), owner, finder);
  if (const auto parameter = type.getAs<SubstTemplateTypeParmTypeLoc>()) {
    const auto* pattern =
        dyn_cast<NamedDecl>(parameter.getTypePtr()->getAssociatedDecl());
    if (pattern == nullptr || !finder->unit.IsUsers(*pattern)) return;
    for (const int family : Each(families))
      finder->flow.Tie(owner(family), finder->ArgumentsOf(*pattern, family));
  } else if (const auto computed = type.getAs<DecltypeTypeLoc>()) {
    for (const int family : Each(families))
      finder->flow.Tie(owner(family),
                       finder->Of(*computed.getUnderlyingExpr(), family));
  }
}

}  // namespace fluid2phi
