#include "rewrite/analysis/value_flow.h"

namespace fluid2phi {

using namespace clang;

namespace {

void TieAll(const Expr& a, const Expr& b, FamilySet families, Survey* survey) {
  for (const int family : Each(families))
    survey->flow.Tie(survey->Of(a, family), survey->Of(b, family));
}

void KeepAll(const Expr& value, FamilySet families, Diag diagnostic,
             const std::string& message, Survey* survey) {
  for (const int family : Each(families))
    survey->Keep(survey->Of(value, family), value.getExprLoc(), diagnostic,
                 message);
}

void Initialize(const Decl& target, QualType type, const Expr* value,
                Survey* survey) {
  if (value == nullptr) return;
  const auto* made = dyn_cast<CXXConstructExpr>(value->IgnoreImplicit());
  const bool is_built_here =
      made != nullptr && !isa<CXXTemporaryObjectExpr>(made) &&
      !made->getConstructor()->isCopyOrMoveConstructor() &&
      !type->isReferenceType();
  for (const int family : Each(survey->families.In(type))) {
    if (is_built_here || type->getContainedAutoType() != nullptr) {
      survey->flow.Tie(survey->Of(*value, family), survey->Of(target, family));
    } else {
      FlowInto(*value, type, family, survey->Of(target, family), survey);
    }
  }
}

void FollowCast(const CastExpr& cast, Survey* survey) {
  const Expr& operand = *cast.getSubExpr();
  const FamilySet from = survey->families.In(operand);
  const FamilySet to = survey->families.In(cast);
  TieAll(cast, operand, from | to, survey);
  if (from == to || cast.getType()->isVoidType()) return;
  const bool hides_type = llvm::is_contained(
      {CK_BitCast, CK_LValueBitCast, CK_BaseToDerived, CK_Dynamic},
      cast.getCastKind());

  // A pointer that is only compared or printed is never cast back.
  const auto* outer = dyn_cast_or_null<CXXOperatorCallExpr>(survey->Parent());
  const auto* test = dyn_cast_or_null<BinaryOperator>(survey->Parent());
  const bool is_only_an_address =
      isa<ImplicitCastExpr>(cast) &&
      ((outer != nullptr && outer->getOperator() == OO_LessLess) ||
       (test != nullptr && test->isComparisonOp()));
  if (hides_type && !is_only_an_address) {
    const bool is_downcast = cast.getCastKind() == CK_BaseToDerived ||
                             cast.getCastKind() == CK_Dynamic;
    KeepAll(cast,
            (is_downcast ? to & ~from : from ^ to) & survey->families.objects(),
            Diag::kChangesMeaning, "a cast hides which type it has", survey);
  }
}

void FollowReference(const Expr& reference, const ValueDecl& target,
                     Survey* survey) {
  const FamilySet families = survey->families.In(reference);
  const Origin origin = survey->unit.OriginOf(target);
  if (origin != Origin::kUser) {
    // A member of a template has the type that its object or qualifier gives.
    if (!isa<ClassTemplateSpecializationDecl>(target.getDeclContext()))
      KeepAll(reference, families, Diag::kFluidInterface,
              QualifiedName(target) + " has fluid's type", survey);
    return;
  }
  for (const int family : Each(families)) {
    survey->flow.Tie(survey->Of(reference, family), survey->Of(target, family));
    const auto* function = dyn_cast<FunctionDecl>(&target);
    if (function == nullptr) continue;
    for (const ParmVarDecl* parameter : function->parameters())
      survey->flow.Tie(survey->Of(reference, family),
                       survey->Of(*parameter, family));
  }
}

// What a template does with a value shows only in its instantiations.
void FollowDependent(const Expr& expression, Survey* survey) {
  if (isa<UnresolvedMemberExpr, ExplicitCastExpr>(expression)) return;
  for (const Stmt* child : expression.children()) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (operand == nullptr) continue;
    KeepAll(*operand,
            survey->families.In(*operand) & ~survey->families.identities(),
            Diag::kNeverInstantiated,
            "no parsed file instantiates the template that uses it", survey);
  }
}

bool FollowAggregate(const InitListExpr& list, Survey* survey) {
  const RecordDecl* record =
      list.getType().isNull() ? nullptr : list.getType()->getAsRecordDecl();
  if (record == nullptr || !list.isSemanticForm() || list.isTransparent() ||
      survey->unit.OriginOf(*record) != Origin::kUser)
    return false;
  const auto values = list.inits().drop_front(std::min<size_t>(
      cast<CXXRecordDecl>(record)->getNumBases(), list.getNumInits()));
  for (const auto [field, value] : llvm::zip(record->fields(), values))
    Initialize(*field, field->getType(), value, survey);
  return true;
}

void TieToTemplates(QualType type, llvm::function_ref<Id(int)> owner,
                    Survey* survey) {
  const NamedDecl* pattern = nullptr;
  llvm::ArrayRef<TemplateArgument> arguments;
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
  if (pattern == nullptr || survey->unit.OriginOf(*pattern) != Origin::kUser)
    return;
  for (const int family : Each(survey->families.In(arguments)))
    survey->flow.Tie(owner(family), survey->ArgumentsOf(*pattern, family));
}

// A specialisation spells types where the template has parameters.
void FollowSpecialization(const FunctionDecl& function, Survey* survey) {
  const auto tie = [&](const NamedDecl& pattern,
                       llvm::ArrayRef<TemplateArgument> arguments) {
    for (const int family : Each(survey->families.In(arguments))) {
      const bool is_identity = Has(survey->families.identities(), family);
      if (!is_identity && function.getTemplateSpecializationKind() !=
                              TSK_ExplicitSpecialization)
        continue;
      survey->flow.Tie(survey->Of(function, family),
                       survey->ArgumentsOf(pattern, family));
      for (const ParmVarDecl* parameter : function.parameters()) {
        if (Has(survey->families.In(parameter->getType()), family))
          survey->flow.Tie(survey->Of(*parameter, family),
                           survey->ArgumentsOf(pattern, family));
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
              Survey* survey, bool is_brief) {
  if (!Has(survey->families.In(value), family)) return;
  const Rule* rule = survey->families.RuleFor(type);
  const bool is_plain =
      rule != nullptr && survey->families.IndexOf(rule->family) == family;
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
    survey->flow.Imply(target, survey->Of(value, family));
  } else {
    survey->flow.Tie(target, survey->Of(value, family));
  }
}

void FollowExpression(const Expr& expression, Survey* survey) {
  if (const auto* reference = dyn_cast<DeclRefExpr>(&expression))
    return FollowReference(expression, *reference->getDecl(), survey);
  if (expression.isTypeDependent() || expression.getType().isNull())
    return FollowDependent(expression, survey);
  if (const auto* cast = dyn_cast<CastExpr>(&expression))
    return FollowCast(*cast, survey);
  if (const auto* access = dyn_cast<MemberExpr>(&expression)) {
    if (isa<CXXMethodDecl>(access->getMemberDecl())) return;
    FollowReference(expression, *access->getMemberDecl(), survey);
    return TieAll(expression, *access->getBase(),
                  survey->families.In(expression) &
                      survey->families.In(*access->getBase()),
                  survey);
  }
  if (const auto* list = dyn_cast<InitListExpr>(&expression);
      list != nullptr && FollowAggregate(*list, survey))
    return;
  if (isa<LambdaExpr>(expression)) return;
  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  if (binary != nullptr && binary->getOpcode() == BO_Assign) {
    for (const int family : Each(survey->families.In(expression))) {
      FlowInto(*binary->getRHS(), expression.getType(), family,
               survey->Of(*binary->getLHS(), family), survey);
    }
    return TieAll(expression, *binary->getLHS(),
                  survey->families.In(expression), survey);
  }
  for (const Stmt* child : expression.children()) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (operand == nullptr) continue;
    const Expr& written = binary != nullptr && binary->isComparisonOp()
                              ? *operand->IgnoreImpCasts()
                              : *operand;
    TieAll(expression, written, survey->families.In(written), survey);
  }
}

void FollowStatement(const Stmt& statement, Survey* survey) {
  if (const auto* result = dyn_cast<ReturnStmt>(&statement);
      result != nullptr && survey->function != nullptr) {
    Initialize(*survey->function, survey->function->getReturnType(),
               result->getRetValue(), survey);
  } else if (const auto* choice = dyn_cast<SwitchStmt>(&statement)) {
    const Expr& value = *choice->getCond()->IgnoreImpCasts();
    for (const SwitchCase* each = choice->getSwitchCaseList(); each != nullptr;
         each = each->getNextSwitchCase()) {
      const auto* label = dyn_cast<CaseStmt>(each);
      if (label == nullptr) continue;
      const Expr& constant = *label->getLHS()->IgnoreImpCasts();
      TieAll(value, constant, survey->families.In(value), survey);
    }
  }
}

void FollowDeclaration(const Decl& declaration, Survey* survey) {
  if (const auto* variable = dyn_cast<VarDecl>(&declaration)) {
    Initialize(declaration, variable->getType(), variable->getInit(), survey);
  } else if (const auto* field = dyn_cast<FieldDecl>(&declaration)) {
    Initialize(declaration, field->getType(), field->getInClassInitializer(),
               survey);
  } else if (const auto* binding = dyn_cast<BindingDecl>(&declaration)) {
    for (const int family : Each(survey->families.In(binding->getType())))
      survey->flow.Tie(survey->Of(declaration, family),
                       survey->Of(*binding->getDecomposedDecl(), family));
  } else if (const auto* alias = dyn_cast<TypedefNameDecl>(&declaration);
             alias != nullptr && alias->getPreviousDecl() != nullptr) {
    for (const int family :
         Each(survey->families.In(alias->getUnderlyingType())))
      survey->flow.Tie(survey->Of(declaration, family),
                       survey->Of(*alias->getPreviousDecl(), family));
  } else if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
    FollowSpecialization(*function, survey);
    const auto* constructor = dyn_cast<CXXConstructorDecl>(function);
    if (constructor == nullptr) return;
    for (const CXXCtorInitializer* each : constructor->inits()) {
      if (const FieldDecl* member = each->getAnyMember())
        Initialize(*member, member->getType(), each->getInit(), survey);
    }
  }
}

void FollowType(TypeLoc type, llvm::function_ref<Id(int)> owner,
                Survey* survey) {
  const FamilySet families = survey->families.In(type.getType());
  if (families == 0) return;
  TieToTemplates(type.getType(), owner, survey);
  if (const auto parameter = type.getAs<SubstTemplateTypeParmTypeLoc>()) {
    const auto* pattern =
        dyn_cast<NamedDecl>(parameter.getTypePtr()->getAssociatedDecl());
    if (pattern == nullptr || survey->unit.OriginOf(*pattern) != Origin::kUser)
      return;
    for (const int family : Each(families))
      survey->flow.Tie(owner(family), survey->ArgumentsOf(*pattern, family));
  } else if (const auto computed = type.getAs<DecltypeTypeLoc>()) {
    for (const int family : Each(families))
      survey->flow.Tie(owner(family),
                       survey->Of(*computed.getUnderlyingExpr(), family));
  }
}

}  // namespace fluid2phi
