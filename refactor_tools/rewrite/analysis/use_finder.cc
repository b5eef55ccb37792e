#include "rewrite/analysis/use_finder.h"

#include "base/files.h"
#include "clang/AST/ASTLambda.h"

namespace fluid2phi {

using namespace clang;

namespace {

// These tell apart the nodes of one declaration. Parameters are numbered from
// zero.
constexpr int kOwnType = -1;
constexpr int kTemplateArguments = -2;

// A member like `using T = typename Functor::Element`, which says no more than
// the template's own parameters do.
bool IsDependentAlias(const NamedDecl& declaration) {
  const auto* owner = dyn_cast<CXXRecordDecl>(declaration.getDeclContext());
  if (owner == nullptr || !isa<TypedefNameDecl>(declaration)) return false;
  if (const CXXRecordDecl* pattern = owner->getTemplateInstantiationPattern())
    owner = pattern;
  const auto* written =
      owner->lookup(declaration.getDeclName()).find_first<TypedefNameDecl>();
  return written != nullptr && written->getUnderlyingType()->isDependentType();
}

}  // namespace

Node NodeAt(const Span& token, std::string_view aspect) {
  return ContentHash(
      StrCat(token.file, ":", token.range.begin, std::string(aspect)));
}

// By name, so that declarations, definitions, specialisations and overloads
// change together in every file.
std::string UseFinder::KeyOf(const NamedDecl& declaration) {
  const bool is_shared = declaration.isExternallyVisible() &&
                         !isa<TypedefNameDecl>(declaration) &&
                         declaration.getParentFunctionOrMethod() == nullptr;
  if (is_shared) return QualifiedName(declaration);
  const Span where = unit.ExpandedSpan(declaration.getLocation());
  const bool by_position = isa<TypedefNameDecl>(declaration) ||
                           declaration.getParentFunctionOrMethod() != nullptr;
  return StrCat(QualifiedName(declaration), " in ", where.file, ":",
                by_position ? where.range.begin : 0);
}

Id UseFinder::Named(const std::string& key) {
  return flow.Global(ContentHash(key));
}

void UseFinder::StayIfUnparsedCodeNames(const NamedDecl& declaration, Node node,
                                        const std::string& family,
                                        bool for_all_code) {
  if (declaration.getParentFunctionOrMethod() != nullptr) return;
  const Decl& first =
      isa<UsingDecl>(declaration) ? declaration : FirstDeclaration(declaration);
  Span scope = unit.ExpandedSpan(first.getLocation());
  scope.range.end = scope.range.begin;
  const auto* callee = dyn_cast<FunctionDecl>(&declaration);
  const bool is_linked =
      declaration.isExternallyVisible() && !declaration.isCXXClassMember() &&
      (callee != nullptr
           ? !callee->isInlined() &&
                 callee->getTemplatedKind() == FunctionDecl::TK_NonTemplate
           : isa<VarDecl>(declaration));
  // Code reaches a member by its own name, or by that of its class.
  for (const NamedDecl* named = &declaration; named != nullptr;
       named = dyn_cast<TagDecl>(named->getDeclContext())) {
    if (named->getIdentifier() != nullptr && !IsDependentAlias(*named))
      facts().stays_if_named.insert({node, named->getName().str(), scope,
                                     family, for_all_code, is_linked});
  }
}

std::string UseFinder::FamilyToSpell(int family) const {
  return Has(families.selectors(), family) ? families.NameOf(family) : "";
}

Id UseFinder::ParameterOf(const FunctionDecl& callee, unsigned index,
                          int family) {
  const auto known = named_.find({&callee, index, family});
  if (known != named_.end()) return known->second;
  const FunctionDecl& root = FirstOverridden(callee);
  const Node node =
      ContentHash(StrCat(KeyOf(root), "#", index, families.NameOf(family)));
  const Id id = named_[{&callee, index, family}] = flow.Global(node);
  if (!unit.IsUsers(root)) {
    MustStay(id, callee.getLocation(), Diag::kFluidInterface,
             "it overrides " + QualifiedName(root));
  } else if (index < callee.getNumParams()) {
    StayIfUnparsedCodeNames(callee, node, FamilyToSpell(family));
    // An operator is called without a name.
    if (callee.isOverloadedOperator() && !callee.isCXXClassMember() &&
        FamilyToSpell(family).empty())
      facts().stays_if_named.insert(
          {node,
           "",
           {unit.ExpandedSpan(callee.getLocation()).file},
           families.NameOf(family)});
  }
  return id;
}

Id UseFinder::ArgumentsOf(const NamedDecl& pattern, int family) {
  const auto known = named_.find({&pattern, kTemplateArguments, family});
  if (known != named_.end()) return known->second;
  const Node node =
      ContentHash(KeyOf(pattern) + "<>" + families.NameOf(family));
  StayIfUnparsedCodeNames(pattern, node, families.NameOf(family));
  // Through other templates, code reaches a specialisation without naming it.
  if (Has(families.selectors(), family)) {
    StayIfNamed unnamed{node,
                        "",
                        {unit.ExpandedSpan(pattern.getLocation()).file},
                        families.NameOf(family)};
    unnamed.through_templates = true;
    facts().stays_if_named.insert(std::move(unnamed));
  }
  return named_[{&pattern, kTemplateArguments, family}] = flow.Global(node);
}

// A branch that this parse passed over may use the variable.
void UseFinder::StayIfBranchNames(const VarDecl& variable, int family) {
  const auto* owner =
      dyn_cast_or_null<FunctionDecl>(variable.getParentFunctionOrMethod());
  const Span name = SpelledToken(variable.getLocation(), &unit);
  if (owner == nullptr || name.file.empty() ||
      variable.getIdentifier() == nullptr)
    return;
  const Span scope = unit.ExpandedSpan(owner->getSourceRange());
  if (scope.file.empty() ||
      llvm::none_of(unit.facts().files[scope.file].skipped, [&](Range skipped) {
        return scope.range.Contains({skipped.begin, skipped.begin});
      }))
    return;
  const Node node = NodeAt(name, families.NameOf(family));
  flow.Tie(flow.Local(&variable, family), flow.Global(node));
  // phi's contexts and element types have the same members as fluid's.
  const bool is_selector = Has(families.selectors(), family);
  facts().stays_if_named.insert({node, variable.getName().str(), scope,
                                 is_selector ? families.NameOf(family) : "",
                                 !is_selector && !isa<ParmVarDecl>(variable)});
}

Id UseFinder::Of(const Decl& declaration, int family) {
  const auto* named = dyn_cast<NamedDecl>(&declaration);
  if (named == nullptr || isa<BindingDecl, UsingDecl>(named))
    return flow.Local(&declaration, family);
  if (isa<TagDecl, TemplateDecl>(named)) return ArgumentsOf(*named, family);
  if (isa<NonTypeTemplateParmDecl, TemplateTypeParmDecl>(named)) {
    const auto* owner = dyn_cast<NamedDecl>(named->getDeclContext());
    return owner != nullptr ? ArgumentsOf(*owner, family)
                            : flow.Local(named, family);
  }
  const auto known = named_.find({named, kOwnType, family});
  if (known != named_.end()) return known->second;

  Id id = flow.Local(named, family);
  if (const auto* variable = dyn_cast<VarDecl>(named);
      variable != nullptr && variable->isLocalVarDeclOrParm()) {
    const auto* parameter = dyn_cast<ParmVarDecl>(variable);
    const auto* owner = dyn_cast<FunctionDecl>(variable->getDeclContext());
    if (parameter != nullptr && owner != nullptr &&
        llvm::is_contained(owner->parameters(), parameter)) {
      flow.Tie(id, ParameterOf(*owner,
                               llvm::find(owner->parameters(), parameter) -
                                   owner->param_begin(),
                               family));
    }
    StayIfBranchNames(*variable, family);
  } else {
    const auto* callee = dyn_cast<FunctionDecl>(named);
    const NamedDecl& root =
        callee != nullptr ? FirstOverridden(*callee) : *named;
    const Node node = ContentHash(KeyOf(root) + families.NameOf(family));
    id = flow.Global(node);
    // An alias hands out its type, unless the user of a template has to give
    // it.
    const bool hands_out =
        isa<TypedefNameDecl>(root) && !IsDependentAlias(root);
    StayIfUnparsedCodeNames(root, node, hands_out ? "" : FamilyToSpell(family));
    if (callee != nullptr && !unit.IsUsers(root) &&
        Has(families.In(callee->getReturnType()), family)) {
      MustStay(id, callee->getLocation(), Diag::kFluidInterface,
               "it overrides " + QualifiedName(root));
    }
  }
  return named_[{named, kOwnType, family}] = id;
}

void UseFinder::MustStay(Id id, SourceLocation at, Diag diagnostic,
                         const std::string& message) {
  const Node unless =
      InTemplate() && function->doesThisDeclarationHaveABody()
          ? NodeAt(SpelledToken(function->getBody()->getBeginLoc(), &unit))
          : 0;
  const Span spelled = SpelledToken(at, &unit);
  flow.MustStay(id, {0,
                     {spelled.file.empty() ? unit.ExpandedSpan(at) : spelled,
                      diagnostic, message},
                     unless});
}

Id UseFinder::AddUse(SourceLocation at, const std::string& rule,
                     const Edits& edits, std::optional<Id> choice,
                     const Edits& otherwise) {
  const Span token = SpelledToken(at, &unit);
  if (!token.file.empty()) return AddUse(token, rule, edits, choice, otherwise);
  const Id fixed = flow.Fresh();
  MustStay(fixed, at, Diag::kInMacro,
           "a macro that cannot be edited spells " +
               (rule.empty() ? "fluid's type" : rule));
  return fixed;
}

Id UseFinder::AddUse(const Span& token, const std::string& rule,
                     const Edits& edits, std::optional<Id> choice,
                     const Edits& otherwise) {
  Use use{token, rule, NodeAt(token, rule)};
  use.guessed = InTemplate();
  bool complete = true;
  for (const auto& [from, to] :
       {std::pair(&edits, &use.edits), std::pair(&otherwise, &use.otherwise)}) {
    for (const std::optional<Edit>& edit : *from) {
      if (edit) to->push_back(*edit);
      complete &= edit.has_value();
    }
  }
  if (choice) {
    use.choice = NodeAt(token, "choice");
    flow.Tie(*choice, flow.Global(use.choice));
    flow.Imply(flow.Global(use.node), *choice);
  }
  if (!complete)
    facts().stay_reasons.insert(
        {use.node,
         {token, Diag::kInMacro, "a macro puts it together from pieces"}});
  const SourceText& text = unit.TextOf(token.file);
  const ArrayRef<Token> line = text.Tokens(text.Directive(token.range.begin));
  // Code that no parse saw may expand the macro in another way.
  if (line.size() > 2 && text.Text(line[0]) == "#" &&
      text.Text(line[1]) == "define") {
    facts().stays_if_named.insert(
        {use.node, std::string(text.Text(line[2])), {token.file}});
  }
  const Id id = flow.Global(use.node);
  facts().uses.insert(std::move(use));
  return id;
}

Id UseFinder::Refuse(SourceLocation at, const std::string& rule,
                     Diag diagnostic, const std::string& message) {
  const Id id = AddUse(at, rule, {});
  const Span token = SpelledToken(at, &unit);
  if (token.file.empty()) return id;
  // Only what a template as written cannot tell is left to its instantiations.
  if (diagnostic == Diag::kNeedsPort || diagnostic == Diag::kOwnHelper ||
      diagnostic == Diag::kNotInTree) {
    flow.MustStay(id, {0, {token, diagnostic, message}});
  } else {
    MustStay(id, at, diagnostic, message);
  }
  return id;
}

void UseFinder::NoteLookAlike(SourceLocation at, StringRef word) {
  if (rules.Named(word).empty()) return;
  const Span token = SpelledToken(at, &unit);
  if (!token.file.empty() &&
      unit.TextOf(token.file).Text(token.range) == std::string_view(word))
    facts().look_alikes.insert(token);
}

}  // namespace fluid2phi
