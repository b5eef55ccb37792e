#include "rewrite/analysis/name_uses.h"

#include "base/files.h"
#include "base/runtime_paths.h"
#include "rewrite/analysis/forward_declarations.h"

namespace fluid2phi {

using namespace clang;

namespace {

constexpr char kPhiOfHeader[] = "\"fluid2phi/phi_of.h\"";

// The rule of the type that an alias of the same name stands for.
const Rule* ShortenedType(const NamedDecl& declaration, UseFinder* finder) {
  const auto* alias = dyn_cast<TypedefNameDecl>(&declaration);
  if (alias == nullptr || !IsTopLevel(*alias) || alias->isTemplated() ||
      !finder->unit.IsUsers(alias->getLocation()))
    return nullptr;
  const QualType type = alias->getUnderlyingType().getCanonicalType();
  const TagDecl* tag = type->getAsTagDecl();
  if (tag == nullptr || type.hasQualifiers() ||
      isa<ClassTemplateSpecializationDecl>(tag) ||
      tag->getDeclName() != alias->getDeclName())
    return nullptr;
  return finder->families.RuleFor(*tag);
}

// The namespace that a qualifier names. fluid's own aliases count as
// namespaces.
std::string NamespaceOf(NestedNameSpecifierLoc qualifier, UseFinder* finder) {
  if (!qualifier) return "";
  const NamedDecl* space =
      qualifier.getNestedNameSpecifier()->getAsNamespaceAlias();
  if (space == nullptr)
    space = qualifier.getNestedNameSpecifier()->getAsNamespace();
  while (isa_and_nonnull<NamespaceAliasDecl>(space) &&
         finder->unit.IsUsers(space->getLocation())) {
    space = cast<NamespaceAliasDecl>(space)->getAliasedNamespace();
  }
  return space != nullptr ? QualifiedName(*space) + "::" : "";
}

const UsingDecl* UsersUsing(const NamedDecl& found, UseFinder* finder) {
  const auto* shadow = dyn_cast<UsingShadowDecl>(&found);
  const auto* introducer = shadow != nullptr
                               ? dyn_cast<UsingDecl>(shadow->getIntroducer())
                               : nullptr;
  return introducer != nullptr &&
                 finder->unit.IsUsers(introducer->getLocation())
             ? introducer
             : nullptr;
}

const Rule* Lookup(NestedNameSpecifierLoc qualifier, const NamedDecl& found,
                   int arguments, UseFinder* finder) {
  if (const UsingDecl* introducer = UsersUsing(found, finder))
    return Lookup(introducer->getQualifierLoc(), *found.getUnderlyingDecl(),
                  arguments, finder);
  if (const Rule* rule = ShortenedType(found, finder)) return rule;
  const std::string space = NamespaceOf(qualifier, finder);
  const Rule* rule =
      space.empty()
          ? nullptr
          : finder->rules.Find(space + found.getName().str(), arguments);
  return rule != nullptr ? rule
                         : finder->rules.Find(QualifiedName(found), arguments);
}

// Whether the tree has its own code under the name of a built-in rule.
bool IsOwnHelper(const Rule& rule, const NamedDecl& found, UseFinder* finder) {
  const NamedDecl& target = *found.getUnderlyingDecl();
  return rule.built_in && rule.family.empty() && !finder->unit.fork() &&
         finder->unit.IsUsers(target) &&
         !IsInside(finder->unit.ExpandedSpan(target.getLocation()).file,
                   kLegacyHelperDir);
}

const Rule* ShorthandRule(const NamedDecl& declaration, UseFinder* finder) {
  const auto* single = dyn_cast<UsingDecl>(&declaration);
  if (single == nullptr) return ShortenedType(declaration, finder);
  if (single->shadow_size() == 0 || single->getDeclContext()->isRecord() ||
      single->getIdentifier() == nullptr)
    return nullptr;
  const NamedDecl& shadow = **single->shadow_begin();
  for (const Rule* rule : finder->rules.Named(single->getName())) {
    if (Lookup({}, shadow, rule->arguments, finder) == rule &&
        rule->by != Rule::Code::kPort && rule->refusal.empty() &&
        !IsOwnHelper(*rule, shadow, finder))
      return rule;
  }
  return nullptr;
}

// The name that an alias stands for, as it is written.
std::pair<const NamedDecl*, SourceLocation> AliasedName(
    const TypedefNameDecl& alias) {
  const auto written =
      alias.getTypeSourceInfo()->getTypeLoc().getAs<ElaboratedTypeLoc>();
  return written ? NameOf(written.getNamedTypeLoc())
                 : std::pair<const NamedDecl*, SourceLocation>();
}

Span TokenOf(const NamedDecl& shorthand, UseFinder* finder) {
  const auto* alias = dyn_cast<TypedefNameDecl>(&shorthand);
  const SourceLocation inner =
      alias != nullptr ? AliasedName(*alias).second : SourceLocation();
  return SpelledToken(inner.isValid() ? inner : shorthand.getLocation(),
                      &finder->unit);
}

// From `template` to the semicolon, or to the end of the macro that holds it.
Range InstantiationText(const SourceText& text, Range name) {
  Range range = name;
  while (range.begin > 0 && text.WordAfter(range.begin) != "template")
    range.begin = text.TokenBefore(range.begin).begin;
  const Range line = text.Directive(name.begin);
  const uint32_t limit = text.Text(line).front() == '#'
                             ? line.end
                             : text.Tokens().back().range.end;
  while (range.end < limit && text.WordBefore(range.end) != ";")
    range.end = text.TokenAfter(range.end).end;
  return range;
}

// Ties the types that `span` spells to `targets`, by family. A wrong guess
// cannot compile, as it would match no template.
void RenameTypesByText(const Span& span, const std::map<int, Id>& targets,
                       UseFinder* finder) {
  const SourceText& text = finder->unit.TextOf(span.file);
  for (const Range first : text.FreeIdentifiers(span.range)) {
    const Range last = text.LastOfQualifiedName(first);
    const std::string_view word = text.Text(last);
    const auto aliases = llvm::make_second_range(
        llvm::make_range(finder->aliases.equal_range(word)));
    const auto& candidates = finder->rules.Named(word);
    const auto rule = llvm::find_if(candidates, [&](const Rule* each) {
      return !each->family.empty() &&
             targets.count(finder->families.IndexOf(each->family)) > 0;
    });
    if (rule == candidates.end()) {
      for (const NamedDecl* alias : aliases) {
        for (const auto& [family, target] : targets)
          finder->flow.Tie(finder->Of(*alias, family), target);
      }
      continue;
    }
    const std::string_view root = text.Text(first);
    if (root == "phi" || root == "common" || root == "std") continue;
    const Id use = finder->AddUse(Span{span.file, last}, (*rule)->from,
                                  {Edit{{first.begin, last.end},
                                        (*rule)->to,
                                        {},
                                        Including((*rule)->includes)}});
    finder->flow.Tie(use,
                     targets.at(finder->families.IndexOf((*rule)->family)));
    for (const NamedDecl* alias : aliases)
      KeepShorthandFor(*alias, use, finder);
  }
}

}  // namespace

const Rule* RuleForName(const WrittenName& name, int arguments,
                        UseFinder* finder) {
  const NamedDecl& found = *name.found;
  if (found.getIdentifier() == nullptr ||
      finder->rules.Named(found.getName()).empty() ||
      !IsSpelledAt(name.at, found, &finder->unit))
    return nullptr;
  const Rule* rule = Lookup(name.qualifier, found, arguments, finder);
  if (rule == nullptr) finder->NoteLookAlike(name.at, found.getName());
  return rule;
}

void KeepShorthandFor(const NamedDecl& found, Id use, UseFinder* finder) {
  KeepForwardDeclarationsFor(found, use, finder);
  const NamedDecl* shorthand = UsersUsing(found, finder);
  if (shorthand == nullptr) shorthand = &found;
  if (const Rule* rule = ShorthandRule(*shorthand, finder))
    finder->flow.Imply(use, finder->flow.Global(NodeAt(
                                TokenOf(*shorthand, finder), rule->from)));
}

Id Rename(const WrittenName& name, const Rule& rule, UseFinder* finder) {
  if (rule.by == Rule::Code::kPort)
    return finder->Refuse(name.at, rule.from, Diag::kNeedsPort,
                          "it goes when the operator is ported");
  if (!rule.refusal.empty()) {
    const Span token = SpelledToken(name.at, &finder->unit);
    return finder->excepted.count(token) > 0
               ? finder->flow.Global(NodeAt(token, rule.from))
               : finder->Refuse(name.at, rule.from, Diag::kNotInTree,
                                rule.refusal);
  }
  if (IsOwnHelper(rule, *name.found, finder))
    return finder->Refuse(
        name.at, rule.from, Diag::kOwnHelper,
        "your tree defines it, so phi's need not do the same");
  std::optional<Edit> edit = EditBuilder(name.at, &finder->unit)
                                 .Replace(name.range(), rule.to, rule.includes);
  Id use = 0;
  if (edit || !name.qualifier || !rule.selects ||
      !isa<CXXRecordDecl>(name.found)) {
    use = finder->AddUse(name.at, rule.from, {edit});
  } else {
    // A macro builds the name. If it stayed, so would every template that uses
    // it.
    EditBuilder whole(name.range().getBegin(), &finder->unit);
    const std::string text =
        "::fluid2phi::PhiOf<" + whole.Hole(name.range()) + ">";
    use = finder->AddUse(name.range().getBegin(), "",
                         {whole.Replace(name.range(), text, {kPhiOfHeader})});
  }
  // The runtime's macros bring their own declarations.
  if (finder->unit.IsWrittenByUser(name.at))
    KeepShorthandFor(*name.found, use, finder);
  return use;
}

std::optional<Edit> Removal(const Decl& declaration, UseFinder* finder) {
  if (declaration.getBeginLoc().isMacroID()) return std::nullopt;
  const EditBuilder builder(declaration.getBeginLoc(), &finder->unit);
  const std::optional<Range> range =
      builder.RangeOf(declaration.getSourceRange());
  return range ? builder.Replace(builder.text().WithSemicolon(*range), "")
               : std::nullopt;
}

bool NoteShorthand(const NamedDecl& declaration, UseFinder* finder) {
  if (isa<UsingDecl, TypedefNameDecl>(declaration) &&
      declaration.getIdentifier() != nullptr && IsTopLevel(declaration))
    finder->aliases.emplace(declaration.getName(), &declaration);
  const Rule* rule = ShorthandRule(declaration, finder);
  const Span token = rule != nullptr ? TokenOf(declaration, finder) : Span();
  if (token.file.empty()) return false;
  const Id use =
      finder->AddUse(token, rule->from, {Removal(declaration, finder)});
  finder->StayIfUnparsedCodeNames(declaration, NodeAt(token, rule->from), "",
                                  /*for_all_code=*/true);
  const NamedDecl* inner = nullptr;
  if (const auto* alias = dyn_cast<TypedefNameDecl>(&declaration)) {
    finder->NoteLookAlike(alias->getLocation(), alias->getName());
    inner = AliasedName(*alias).first;
  } else {
    inner = cast<UsingDecl>(declaration).shadow_begin()->getTargetDecl();
  }
  if (inner != nullptr) KeepShorthandFor(*inner, use, finder);
  return true;
}

void NoteExplicitInstantiation(const FunctionDecl& instance,
                               UseFinder* finder) {
  const TemplateSpecializationKind kind =
      instance.getTemplateSpecializationKind();
  if (instance.getPrimaryTemplate() == nullptr ||
      (kind != TSK_ExplicitInstantiationDefinition &&
       kind != TSK_ExplicitInstantiationDeclaration))
    return;
  std::map<int, Id> targets;
  const auto add = [&](int family, Id id) {
    finder->flow.Tie(targets.try_emplace(family, id).first->second, id);
  };
  for (const int family : Each(finder->families.In(
           instance.getTemplateSpecializationArgs()->asArray())))
    add(family, finder->ArgumentsOf(instance, family));
  for (const int family : Each(finder->families.In(instance.getReturnType())))
    add(family, finder->Of(instance, family));
  for (const ParmVarDecl* parameter : instance.parameters()) {
    for (const int family : Each(finder->families.In(parameter->getType())))
      add(family, finder->Of(*parameter, family));
  }
  const SourceManager& sources = finder->unit.sources();
  const SourceLocation at = instance.getPointOfInstantiation();
  const Span name = SpelledToken(at, &finder->unit);
  if (targets.empty() || name.file.empty()) return;
  RenameTypesByText(
      {name.file,
       InstantiationText(finder->unit.TextOf(name.file), name.range)},
      targets, finder);
  // Types may come as arguments of the macros around it.
  for (SourceLocation call = at; call.isMacroID();) {
    const CharSourceRange expansion = sources.getImmediateExpansionRange(call);
    call = expansion.getBegin();
    const std::optional<Range> range =
        EditBuilder(call, &finder->unit).RangeOf(expansion.getAsRange());
    if (range)
      RenameTypesByText({SpelledToken(call, &finder->unit).file, *range},
                        targets, finder);
  }
}

}  // namespace fluid2phi
