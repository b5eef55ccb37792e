// Walks the user's code, templates with their instantiations and what the
// compiler added, and hands each node to its rules.
#include "rewrite/analysis/find_uses.h"

#include "llvm/Support/SaveAndRestore.h"
#include "rewrite/analysis/call_rules.h"
#include "rewrite/analysis/differences.h"
#include "syntax/cursor_visitor.h"

namespace fluid2phi {

using namespace clang;

namespace {

class UseVisitor : public CursorVisitor<UseVisitor> {
 public:
  explicit UseVisitor(Survey* survey)
      : CursorVisitor(survey), survey_(*survey) {}

  static bool shouldVisitImplicitCode() { return true; }

  bool TraverseDecl(Decl* declaration) {
    if (declaration == nullptr) return true;
    const auto* named = dyn_cast<NamedDecl>(declaration);
    if (isa<UsingShadowDecl>(declaration) ||
        (named != nullptr && NoteShorthand(*named, &survey_)))
      return true;
    const auto* function = dyn_cast<FunctionDecl>(declaration);
    const llvm::SaveAndRestore owner(owner_, Owner(declaration));
    const bool is_template =
        isa<RedeclarableTemplateDecl, ClassTemplatePartialSpecializationDecl>(
            declaration);
    const llvm::SaveAndRestore pattern(template_,
                                       is_template ? named : template_);
    const llvm::SaveAndRestore innermost(
        survey_.function, function != nullptr ? function : survey_.function);
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool TraverseStmt(Stmt* statement) {
    const auto* expression = dyn_cast_or_null<Expr>(statement);
    const llvm::SaveAndRestore owner(
        owner_, expression != nullptr ? Owner(expression) : owner_);
    return CursorVisitor::TraverseStmt(statement);
  }

  bool TraverseTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc type) {
    const TemplateDecl* pattern =
        type.getTypePtr()->getTemplateName().getAsTemplateDecl();
    if (pattern != nullptr && type.getType()->isDependentType())
      NoteDependentName(pattern->getDeclName());
    // An earlier run has dealt with what it wraps.
    if (pattern != nullptr && pattern->getName() == "PhiOf" &&
        QualifiedName(*pattern) == "fluid2phi::PhiOf")
      return true;
    return RecursiveASTVisitor::TraverseTemplateSpecializationTypeLoc(type);
  }

  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc qualifier) {
    if (qualifier && qualifier.getNestedNameSpecifier()->getAsType() != nullptr)
      VisitTypeName(qualifier.getPrefix(), qualifier.getTypeLoc());
    return RecursiveASTVisitor::TraverseNestedNameSpecifierLoc(qualifier);
  }

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc& argument) {
    const TemplateArgument& value = argument.getArgument();
    if (value.getKind() == TemplateArgument::Template &&
        value.getAsTemplate().getAsTemplateDecl() != nullptr) {
      const NamedDecl* shadow = value.getAsTemplate().getAsUsingShadowDecl();
      VisitName(
          {argument.getTemplateQualifierLoc(), argument.getTemplateNameLoc(),
           shadow != nullptr ? shadow
                             : value.getAsTemplate().getAsTemplateDecl()});
    } else if (value.getKind() == TemplateArgument::Expression) {
      for (const int family : Each(survey_.families.In(*value.getAsExpr())))
        survey_.flow.Tie(OwnerNode(family),
                         survey_.Of(*value.getAsExpr(), family));
    }
    return RecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }

  bool VisitElaboratedTypeLoc(ElaboratedTypeLoc type) {
    VisitTypeName(type.getQualifierLoc(), type.getNamedTypeLoc());
    return true;
  }

  bool VisitTypeLoc(TypeLoc type) {
    FollowType(
        type, [this](int family) { return OwnerNode(family); }, &survey_);
    return true;
  }

  bool VisitDecl(Decl* declaration) {
    FollowDeclaration(*declaration, &survey_);
    GuardDeclaration(*declaration, &survey_);
    const auto* named = dyn_cast<NamedDecl>(declaration);
    if (named != nullptr && named->getIdentifier() != nullptr &&
        !named->isImplicit())
      VisitDeclaredName(*named);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl* function) {
    if (function->doesThisDeclarationHaveABody() &&
        function->getBody() != nullptr && !function->isTemplated()) {
      if (function->isTemplateInstantiation() ||
          function->getParentFunctionOrMethod() != nullptr)
        survey_.facts().instantiated.insert(NodeAt(
            SpelledToken(function->getBody()->getBeginLoc(), &survey_.unit)));
    }
    NoteExplicitInstantiation(*function, &survey_);
    if (function->isMain()) NoteMain(*function, &survey_);
    if (const auto* method = dyn_cast<CXXMethodDecl>(function)) {
      for (const CXXMethodDecl* base : method->overridden_methods()) {
        if (survey_.unit.OriginOf(*base) == Origin::kUser)
          survey_.facts().calls.callers[QualifiedName(*method)].insert(
              QualifiedName(*base));
      }
    }
    return true;
  }

  bool VisitStmt(Stmt* statement) {
    const auto* expression = dyn_cast<Expr>(statement);
    if (expression != nullptr && !callees_.contains(expression))
      FollowControl(*expression, &survey_);
    if (const auto* name = dyn_cast<OverloadExpr>(statement))
      NoteDependentName(name->getName());
    if (const auto* name = dyn_cast<CXXDependentScopeMemberExpr>(statement))
      NoteDependentName(name->getMember());
    if (expression == nullptr) {
      FollowStatement(*statement, &survey_);
    } else if (isa<CallExpr, CXXConstructExpr>(expression)) {
      VisitCall(*expression);
    } else if (!callees_.contains(expression) && !VisitReference(*expression)) {
      FollowExpression(*expression, &survey_);
    }
    return true;
  }

 private:
  // What a written type belongs to.
  using Owner = llvm::PointerUnion<const Decl*, const Expr*>;

  Id OwnerNode(int family) {
    return isa<const Decl*>(owner_)
               ? survey_.Of(*cast<const Decl*>(owner_), family)
               : survey_.Of(*cast<const Expr*>(owner_), family);
  }

  // Code that instantiates the template reaches what it names.
  void NoteDependentName(DeclarationName name) {
    if (!name.isIdentifier()) return;
    const NamedDecl* user = survey_.OutermostFunction();
    for (user = user != nullptr ? user : template_; user != nullptr;
         user = dyn_cast<TagDecl>(user->getDeclContext())) {
      if (user->getIdentifier() == nullptr) continue;
      const Span where = survey_.unit.ExpandedSpan(user->getLocation());
      survey_.facts().leads_to[user->getName().str()][where.file].insert(
          name.getAsString());
    }
  }

  // Returns whether a rule took it.
  bool VisitName(const WrittenName& name, FamilySet families = 0) {
    const Rule* rule = RuleForName(name, -1, &survey_);
    if (rule == nullptr) return false;
    const bool needs_call =
        rule->kind == Rule::Kind::kCall ||
        (rule->by != Rule::Code::kNone && rule->by != Rule::Code::kPort);
    const Id use =
        needs_call ? survey_.Refuse(name.at, rule->from, Diag::kChangesMeaning,
                                    "the rule is for calls, and this is none")
                   : Rename(name, *rule, &survey_);
    if (!rule->family.empty())
      families = FamilySet{1} << survey_.families.IndexOf(rule->family);
    // A registration macro's own place has nothing to do with the kernels
    // beside it.
    if (survey_.function == nullptr &&
        rule->family == NameOf(Families::Known::kPlace) &&
        !survey_.unit.IsWrittenByUser(name.at))
      return true;
    for (const int family : Each(families))
      survey_.flow.Tie(OwnerNode(family), use);
    if (rule->selects)
      TieToTemplate(survey_.families.IndexOf(rule->family), use);
    return true;
  }

  // What a template spells may decide whether it is chosen at all, and that no
  // instantiation shows.
  void TieToTemplate(int family, Id id) {
    if (template_ == nullptr) return;
    survey_.flow.Tie(survey_.ArgumentsOf(*template_, family), id);
    if (isa<TypeAliasTemplateDecl>(template_))
      spelled_by_alias_[template_->getCanonicalDecl()] |= FamilySet{1}
                                                          << family;
  }

  void VisitTypeName(NestedNameSpecifierLoc qualifier, TypeLoc type) {
    const auto [found, at] = NameOf(type);
    if (found == nullptr) return;
    const auto* shortcut =
        dyn_cast<TypeAliasTemplateDecl>(found->getUnderlyingDecl());
    if (shortcut != nullptr &&
        survey_.unit.OriginOf(*shortcut) == Origin::kUser)
      VisitAliasTemplate(*shortcut);
    const auto* alias = dyn_cast<TypedefNameDecl>(found->getUnderlyingDecl());
    const FamilySet families =
        alias != nullptr ? survey_.families.In(type.getType()) : 0;
    if (VisitName({qualifier, at, found}, families)) return;
    for (const int family : Each(families)) {
      if (survey_.unit.OriginOf(alias->getLocation()) == Origin::kUser) {
        survey_.flow.Tie(OwnerNode(family), survey_.Of(*alias, family));
      } else if (!isa<ClassTemplateSpecializationDecl>(
                     alias->getDeclContext())) {
        survey_.Keep(OwnerNode(family), at, Diag::kFluidInterface,
                     QualifiedName(*alias) + " is made of fluid's type");
      }
    }
  }

  // It is never instantiated, so its use must stand for what it spells.
  void VisitAliasTemplate(const TypeAliasTemplateDecl& alias) {
    for (const int family :
         Each(spelled_by_alias_.lookup(alias.getCanonicalDecl()))) {
      survey_.flow.Tie(OwnerNode(family), survey_.ArgumentsOf(alias, family));
      TieToTemplate(family, OwnerNode(family));
    }
  }

  void VisitDeclaredName(const NamedDecl& declaration) {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    const auto* record = dyn_cast<CXXRecordDecl>(&declaration);
    const Rule* type =
        record != nullptr && !record->isThisDeclarationADefinition()
            ? survey_.families.RuleFor(*record)
            : nullptr;
    if (IsCopyOfGetValue(declaration, &survey_)) {
      if (const auto* copy = dyn_cast<FunctionTemplateDecl>(&declaration))
        FoldGetValue(*copy, &survey_);
    } else if (const Rule* rule = function != nullptr
                                      ? RuleForInferMeta(*function, &survey_)
                                      : nullptr) {
      RewriteInferMeta(*function, *rule, &survey_);
    } else if (type != nullptr && type->built_in) {
      if (!isa<ClassTemplateSpecializationDecl>(record))
        survey_.Refuse(record->getLocation(), type->from, Diag::kStillNeeded,
                       "it is a forward declaration");
    } else if (!isa<ClassTemplateDecl>(declaration)) {
      survey_.NoteLookAlike(declaration.getLocation(), declaration.getName());
    }
  }

  // Returns whether a rule took it.
  bool VisitReference(const Expr& expression) {
    WrittenName name;
    if (const auto* reference = dyn_cast<DeclRefExpr>(&expression)) {
      name = {reference->getQualifierLoc(), reference->getLocation(),
              reference->getFoundDecl()};
    } else if (const auto* access = dyn_cast<MemberExpr>(&expression)) {
      name = {{}, access->getMemberLoc(), access->getMemberDecl()};
    } else {
      return false;
    }
    if (const FunctionDecl* function =
            name.found->getUnderlyingDecl()->getAsFunction()) {
      // Whoever gets its address may call it.
      if (survey_.unit.OriginOf(*function) == Origin::kUser)
        survey_.facts().calls.callers[QualifiedName(*function)].insert("");
      if (RuleForInferMeta(*function, &survey_) != nullptr)
        survey_.Keep(InferMetaNode(*function, &survey_), name.at,
                     Diag::kChangesMeaning, "its address is taken");
    }
    return VisitName(name, survey_.families.In(expression));
  }

  void VisitCall(const Expr& expression) {
    const std::optional<Invocation> call = AsInvocation(expression);
    std::optional<Id> use;
    bool is_followed = false;
    if (const auto* written = dyn_cast<CallExpr>(&expression)) {
      const std::optional<RuledCall> ruled = FindRuledCall(*written, &survey_);
      if (ruled) is_followed = ApplyCallRule(*ruled, &use.emplace(), &survey_);
      // A rule for the whole call leaves the name free for another edit.
      if (call && call->found_by_arguments)
        GuardLookup(*call,
                    ruled && ruled->rule->kind == Rule::Kind::kRename
                        ? use
                        : std::nullopt,
                    &survey_);
      if (use || call)
        callees_.insert(written->getCallee()->IgnoreParenImpCasts());
    }
    if (call) {
      NoteCaller(*call);
      GuardCall(*call, &survey_);
    }
    if (is_followed) return;
    if (call) {
      FollowCall(*call, use, &survey_);
    } else {
      FollowExpression(expression, &survey_);
    }
  }

  void NoteCaller(const Invocation& call) {
    CallGraph& calls = survey_.facts().calls;
    const FunctionDecl* caller = survey_.OutermostFunction();
    if (survey_.unit.OriginOf(*call.callee) == Origin::kUser) {
      if (!call.callee->isImplicit() &&
          noted_calls_.insert({caller, call.callee}).second)
        calls.callers[QualifiedName(*call.callee)].insert(
            caller != nullptr ? QualifiedName(*caller) : "");
      return;
    }
    if (caller != nullptr ||
        !llvm::StringRef(QualifiedName(*call.callee))
             .starts_with("fluid2phi::internal::RegisterOpKernel"))
      return;
    const std::string library =
        cast<clang::StringLiteral>(Strip(call.arguments[1]))->getString().str();
    for (const TemplateArgumentLoc& each :
         cast<DeclRefExpr>(call.name)->template_arguments()) {
      const CXXRecordDecl* kernel =
          each.getArgument().getAsType()->getAsCXXRecordDecl();
      const CXXMethodDecl* compute =
          kernel != nullptr && kernel->hasDefinition()
              ? FindMethod(*kernel, "Compute")
              : nullptr;
      if (compute != nullptr)
        calls.kernels[QualifiedName(*compute)].insert(library);
    }
  }

  Survey& survey_;
  Owner owner_;
  // The innermost one.
  const NamedDecl* template_ = nullptr;
  llvm::DenseMap<const Decl*, FamilySet> spelled_by_alias_;
  // Names that were dealt with as part of their call.
  llvm::DenseSet<const Expr*> callees_;
  llvm::DenseSet<std::pair<const Decl*, const Decl*>> noted_calls_;
};

// A use that no written type depends on is not made, and so counts as fluid's.
void DropUndemanded(Survey* survey) {
  const std::set<Node> demanded = survey->flow.TiedToOthers(survey->on_demand);
  EraseIf(&survey->facts().uses, [&](const Use& use) {
    return survey->on_demand.count(use.node) > 0 &&
           demanded.count(use.node) == 0;
  });
}

}  // namespace

void FindUses(const std::vector<Decl*>& declarations, const Rules& rules,
              Unit* unit) {
  Survey survey(rules, unit);
  UseVisitor visitor(&survey);
  for (Decl* declaration : declarations) visitor.TraverseDecl(declaration);
  HoldDoubtfulUses(declarations, &survey);
  DropUndemanded(&survey);
  survey.flow.Export(&unit->facts().uses);
}

}  // namespace fluid2phi
