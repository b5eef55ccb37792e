// Walks the user's code, templates with their instantiations and what the
// compiler added, and hands each node to its rules.
#include "rewrite/analysis/find_uses.h"

#include "llvm/Support/SaveAndRestore.h"
#include "rewrite/analysis/call_rules.h"
#include "rewrite/analysis/differences.h"
#include "rewrite/analysis/fork_data_types.h"
#include "rewrite/analysis/forward_declarations.h"
#include "rewrite/analysis/meta_functions.h"
#include "syntax/cursor_visitor.h"

namespace fluid2phi {

using namespace clang;

namespace {

class UseVisitor : public CursorVisitor<UseVisitor> {
 public:
  explicit UseVisitor(UseFinder* finder)
      : CursorVisitor(finder), finder_(*finder) {}

  static bool shouldVisitImplicitCode() { return true; }

  bool TraverseDecl(Decl* declaration) {
    if (declaration == nullptr) return true;
    const auto* named = dyn_cast<NamedDecl>(declaration);
    if (isa<UsingShadowDecl>(declaration) ||
        (named != nullptr && NoteShorthand(*named, &finder_)))
      return true;
    const llvm::SaveAndRestore owner(owner_, Owner(declaration));
    const bool is_template =
        isa<RedeclarableTemplateDecl, ClassTemplatePartialSpecializationDecl>(
            declaration);
    const llvm::SaveAndRestore pattern(template_,
                                       is_template ? named : template_);
    return CursorVisitor::TraverseDecl(declaration);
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
      for (const int family : Each(finder_.families.In(*value.getAsExpr())))
        finder_.flow.Tie(OwnerNode(family),
                         finder_.Of(*value.getAsExpr(), family));
    }
    return RecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }

  bool VisitTypeLoc(TypeLoc type) {
    FollowType(
        type, [this](int family) { return OwnerNode(family); }, &finder_);
    return true;
  }

  bool VisitDecl(Decl* declaration) {
    FollowDeclaration(*declaration, &finder_);
    GuardDeclaration(*declaration, &finder_);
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
        finder_.facts().instantiated.insert(NodeAt(
            SpelledToken(function->getBody()->getBeginLoc(), &finder_.unit)));
    }
    NoteExplicitInstantiation(*function, &finder_);
    if (function->isMain()) NoteMain(*function, &finder_);
    if (const auto* method = dyn_cast<CXXMethodDecl>(function)) {
      for (const CXXMethodDecl* base : method->overridden_methods()) {
        if (finder_.unit.IsUsers(*base))
          finder_.facts().calls.callers[QualifiedName(*method)].insert(
              QualifiedName(*base));
      }
    }
    return true;
  }

  bool VisitStmt(Stmt* statement) {
    const auto* expression = dyn_cast<Expr>(statement);
    if (expression != nullptr && !callees_.contains(expression))
      FollowControl(*expression, &finder_);
    if (const auto* name = dyn_cast<OverloadExpr>(statement))
      NoteDependentName(name->getName());
    if (const auto* name = dyn_cast<CXXDependentScopeMemberExpr>(statement))
      NoteDependentName(name->getMember());
    if (expression == nullptr) {
      FollowStatement(*statement, &finder_);
    } else if (isa<CallExpr, CXXConstructExpr>(expression)) {
      VisitCall(*expression);
    } else if (!callees_.contains(expression) && !VisitReference(*expression)) {
      FollowExpression(*expression, &finder_);
    }
    return true;
  }

 private:
  friend CursorVisitor;

  // What a written type belongs to.
  using Owner = llvm::PointerUnion<const Decl*, const Expr*>;

  Id OwnerNode(int family) {
    return isa<const Decl*>(owner_)
               ? finder_.Of(*cast<const Decl*>(owner_), family)
               : finder_.Of(*cast<const Expr*>(owner_), family);
  }

  // Code that instantiates the template reaches what it names.
  void NoteDependentName(DeclarationName name) {
    if (!name.isIdentifier()) return;
    const NamedDecl* user = finder_.OutermostFunction();
    for (user = user != nullptr ? user : template_; user != nullptr;
         user = dyn_cast<TagDecl>(user->getDeclContext())) {
      if (user->getIdentifier() == nullptr) continue;
      const Span where = finder_.unit.ExpandedSpan(user->getLocation());
      finder_.facts().leads_to[user->getName().str()][where.file].insert(
          name.getAsString());
    }
  }

  // Returns whether a rule took it.
  bool VisitName(const WrittenName& name, FamilySet families = 0) {
    const Rule* rule = RuleForName(name, -1, &finder_);
    if (rule == nullptr) return false;
    const bool needs_call =
        rule->refusal.empty() &&
        (rule->kind == Rule::Kind::kCall ||
         (rule->by != Rule::Code::kNone && rule->by != Rule::Code::kPort));
    const Id use =
        needs_call ? finder_.Refuse(name.at, rule->from, Diag::kChangesMeaning,
                                    "the rule is for calls, and this is none")
                   : Rename(name, *rule, &finder_);
    if (!rule->family.empty())
      families = FamilySet{1} << finder_.families.IndexOf(rule->family);
    // A registration macro's own place has nothing to do with the kernels
    // beside it.
    if (finder_.function == nullptr && rule->family == NameOf(Known::kPlace) &&
        !finder_.unit.IsWrittenByUser(name.at))
      return true;
    for (const int family : Each(families))
      finder_.flow.Tie(OwnerNode(family), use);
    if (rule->selects)
      TieToTemplate(finder_.families.IndexOf(rule->family), use);
    return true;
  }

  // A type in a template's signature may decide whether the template is chosen,
  // which no instantiation shows.
  void TieToTemplate(int family, Id id) {
    if (template_ == nullptr) return;
    finder_.flow.Tie(finder_.ArgumentsOf(*template_, family), id);
    if (isa<TypeAliasTemplateDecl>(template_))
      spelled_by_alias_[template_->getCanonicalDecl()] |= FamilySet{1}
                                                          << family;
  }

  void VisitTypeName(NestedNameSpecifierLoc qualifier, TypeLoc type) {
    const auto [found, at] = NameOf(type);
    if (found == nullptr) return;
    const auto* shortcut =
        dyn_cast<TypeAliasTemplateDecl>(found->getUnderlyingDecl());
    if (shortcut != nullptr && finder_.unit.IsUsers(*shortcut))
      VisitAliasTemplate(*shortcut);
    const auto* alias = dyn_cast<TypedefNameDecl>(found->getUnderlyingDecl());
    const FamilySet families =
        alias != nullptr ? finder_.families.In(type.getType()) : 0;
    if (VisitName({qualifier, at, found}, families)) return;
    for (const int family : Each(families)) {
      if (finder_.unit.IsUsers(alias->getLocation())) {
        finder_.flow.Tie(OwnerNode(family), finder_.Of(*alias, family));
      } else if (!isa<ClassTemplateSpecializationDecl>(
                     alias->getDeclContext())) {
        finder_.MustStay(OwnerNode(family), at, Diag::kFluidInterface,
                         QualifiedName(*alias) + " is made of fluid's type");
      }
    }
  }

  // It is never instantiated, so its use must stand for what it spells.
  void VisitAliasTemplate(const TypeAliasTemplateDecl& alias) {
    for (const int family :
         Each(spelled_by_alias_.lookup(alias.getCanonicalDecl()))) {
      finder_.flow.Tie(OwnerNode(family), finder_.ArgumentsOf(alias, family));
      TieToTemplate(family, OwnerNode(family));
    }
  }

  void VisitDeclaredName(const NamedDecl& declaration) {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    if (IsCopyOfGetValue(declaration, &finder_)) {
      if (const auto* copy = dyn_cast<FunctionTemplateDecl>(&declaration))
        FoldGetValue(*copy, &finder_);
    } else if (const Rule* rule = function != nullptr
                                      ? RuleForInferMeta(*function, &finder_)
                                      : nullptr) {
      RewriteInferMeta(*function, *rule, &finder_);
    } else if (!isa<ClassTemplateDecl>(declaration) &&
               !NoteForwardDeclaration(declaration, &finder_)) {
      finder_.NoteLookAlike(declaration.getLocation(), declaration.getName());
    }
  }

  // Returns whether a rule took it.
  bool VisitReference(const Expr& expression) {
    WrittenName name;
    if (const auto* reference = dyn_cast<DeclRefExpr>(&expression)) {
      name = NameIn(*reference);
    } else if (const auto* access = dyn_cast<MemberExpr>(&expression)) {
      name = {{}, access->getMemberLoc(), access->getMemberDecl()};
    } else {
      return false;
    }
    if (const FunctionDecl* function =
            name.found->getUnderlyingDecl()->getAsFunction()) {
      // Whoever gets its address may call it.
      if (finder_.unit.IsUsers(*function))
        finder_.facts().calls.callers[QualifiedName(*function)].insert("");
      if (RuleForInferMeta(*function, &finder_) != nullptr)
        finder_.MustStay(InferMetaNode(*function, &finder_), name.at,
                         Diag::kChangesMeaning, "its address is taken");
    }
    return VisitName(name, finder_.families.In(expression));
  }

  void VisitCall(const Expr& expression) {
    const std::optional<Invocation> call = AsInvocation(expression);
    std::optional<Id> use;
    bool is_followed = false;
    if (const auto* written = dyn_cast<CallExpr>(&expression)) {
      const std::optional<RuledCall> ruled = FindRuledCall(*written, &finder_);
      if (ruled) is_followed = ApplyCallRule(*ruled, &use.emplace(), &finder_);
      // A rule for the whole call leaves the name free for another edit.
      if (call && call->found_by_arguments)
        GuardLookup(*call,
                    ruled && ruled->rule->kind == Rule::Kind::kRename
                        ? use
                        : std::nullopt,
                    &finder_);
      if (use || call)
        callees_.insert(written->getCallee()->IgnoreParenImpCasts());
    }
    if (call) {
      NoteCaller(*call);
      GuardCall(*call, &finder_);
    }
    if (is_followed) return;
    if (call) {
      FollowCall(*call, use, &finder_);
    } else {
      FollowExpression(expression, &finder_);
    }
  }

  void NoteCaller(const Invocation& call) {
    CallGraph& calls = finder_.facts().calls;
    const FunctionDecl* caller = finder_.OutermostFunction();
    if (finder_.unit.IsUsers(*call.callee)) {
      if (!call.callee->isImplicit() &&
          noted_calls_.insert({caller, call.callee}).second)
        calls.callers[QualifiedName(*call.callee)].insert(
            caller != nullptr ? QualifiedName(*caller) : "");
      return;
    }
    if (caller != nullptr ||
        !StringRef(QualifiedName(*call.callee))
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

  UseFinder& finder_;
  Owner owner_;
  // The innermost one.
  const NamedDecl* template_ = nullptr;
  llvm::DenseMap<const Decl*, FamilySet> spelled_by_alias_;
  // Names that were dealt with as part of their call.
  llvm::DenseSet<const Expr*> callees_;
  llvm::DenseSet<std::pair<const Decl*, const Decl*>> noted_calls_;
};

// An on-demand use that no written type depends on is not edited.
void DropUndemanded(UseFinder* finder) {
  const std::set<Node> demanded = finder->flow.TiedToOthers(finder->on_demand);
  EraseIf(&finder->facts().uses, [&](const Use& use) {
    return finder->on_demand.count(use.node) > 0 &&
           demanded.count(use.node) == 0;
  });
}

}  // namespace

void FindUses(const std::vector<Decl*>& declarations, const Rules& rules,
              Unit* unit) {
  UseFinder finder(rules, unit);
  if (unit->fork()) FindForkDataTypes(declarations, &finder);
  UseVisitor visitor(&finder);
  for (Decl* declaration : declarations) visitor.TraverseDecl(declaration);
  // In a fork, the visitor only swaps names of the same type.
  if (unit->fork()) {
    FindMetaFunctions(declarations, &finder);
  } else {
    HandleUnsafeUses(declarations, &finder);
  }
  DropUndemanded(&finder);
  finder.flow.Export(&unit->facts().uses);
}

}  // namespace fluid2phi
