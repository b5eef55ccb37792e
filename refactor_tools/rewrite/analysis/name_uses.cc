#include "rewrite/analysis/name_uses.h"

#include "base/files.h"
#include "base/runtime_paths.h"

namespace fluid2phi {

using namespace clang;

namespace {

constexpr char kPhiOfHeader[] = "\"fluid2phi/phi_of.h\"";

// The rule of the type that an alias of the same name stands for.
const Rule* ShortenedType(const NamedDecl& declaration, Survey* survey) {
  const auto* alias = dyn_cast<TypedefNameDecl>(&declaration);
  if (alias == nullptr || !IsTopLevel(*alias) || alias->isTemplated() ||
      survey->unit.OriginOf(alias->getLocation()) != Origin::kUser)
    return nullptr;
  const QualType type = alias->getUnderlyingType().getCanonicalType();
  const TagDecl* tag = type->getAsTagDecl();
  if (tag == nullptr || type.hasQualifiers() ||
      isa<ClassTemplateSpecializationDecl>(tag) ||
      tag->getDeclName() != alias->getDeclName())
    return nullptr;
  return survey->families.RuleFor(*tag);
}

// The namespace that a qualifier names. fluid's own aliases count as
// namespaces.
std::string NamespaceOf(NestedNameSpecifierLoc qualifier, Survey* survey) {
  if (!qualifier) return "";
  const NamedDecl* space =
      qualifier.getNestedNameSpecifier()->getAsNamespaceAlias();
  if (space == nullptr)
    space = qualifier.getNestedNameSpecifier()->getAsNamespace();
  while (isa_and_nonnull<NamespaceAliasDecl>(space) &&
         survey->unit.OriginOf(space->getLocation()) == Origin::kUser) {
    space = cast<NamespaceAliasDecl>(space)->getAliasedNamespace();
  }
  return space != nullptr ? QualifiedName(*space) + "::" : "";
}

const UsingDecl* UsersUsing(const NamedDecl& found, Survey* survey) {
  const auto* shadow = dyn_cast<UsingShadowDecl>(&found);
  const auto* introducer = shadow != nullptr
                               ? dyn_cast<UsingDecl>(shadow->getIntroducer())
                               : nullptr;
  return introducer != nullptr &&
                 survey->unit.OriginOf(introducer->getLocation()) ==
                     Origin::kUser
             ? introducer
             : nullptr;
}

const Rule* Lookup(NestedNameSpecifierLoc qualifier, const NamedDecl& found,
                   int arguments, Survey* survey) {
  if (const UsingDecl* introducer = UsersUsing(found, survey))
    return Lookup(introducer->getQualifierLoc(), *found.getUnderlyingDecl(),
                  arguments, survey);
  if (const Rule* rule = ShortenedType(found, survey)) return rule;
  const std::string space = NamespaceOf(qualifier, survey);
  const Rule* rule =
      space.empty()
          ? nullptr
          : survey->rules.Find(space + found.getName().str(), arguments);
  return rule != nullptr ? rule
                         : survey->rules.Find(QualifiedName(found), arguments);
}

// Whether the tree has its own code under the name of a built-in rule.
bool IsOwnHelper(const Rule& rule, const NamedDecl& found, Survey* survey) {
  const NamedDecl& target = *found.getUnderlyingDecl();
  return rule.built_in && rule.family.empty() &&
         survey->unit.OriginOf(target) == Origin::kUser &&
         !IsInside(survey->unit.ExpandedSpan(target.getLocation()).file,
                   kLegacyHelperDir);
}

const Rule* ShorthandRule(const NamedDecl& declaration, Survey* survey) {
  const auto* single = dyn_cast<UsingDecl>(&declaration);
  if (single == nullptr) return ShortenedType(declaration, survey);
  if (single->shadow_size() == 0 || single->getDeclContext()->isRecord() ||
      single->getIdentifier() == nullptr)
    return nullptr;
  const NamedDecl& shadow = **single->shadow_begin();
  for (const Rule* rule : survey->rules.Named(single->getName())) {
    if (Lookup({}, shadow, rule->arguments, survey) == rule &&
        rule->by != Rule::Code::kPort && !IsOwnHelper(*rule, shadow, survey))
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

Span TokenOf(const NamedDecl& shorthand, Survey* survey) {
  const auto* alias = dyn_cast<TypedefNameDecl>(&shorthand);
  const SourceLocation inner =
      alias != nullptr ? AliasedName(*alias).second : SourceLocation();
  return SpelledToken(inner.isValid() ? inner : shorthand.getLocation(),
                      &survey->unit);
}

// From `template` to the semicolon, or to the end of the macro that holds it.
Range InstantiationText(const SourceText& text, Range name) {
  Range range = name;
  while (range.begin > 0 &&
         text.Text(text.TokenAfter(range.begin)) != "template")
    range.begin = text.TokenBefore(range.begin).begin;
  const Range line = text.Directive(name.begin);
  const uint32_t limit = text.Text(line).front() == '#'
                             ? line.end
                             : text.Tokens().back().range.end;
  while (range.end < limit && text.Text(text.TokenBefore(range.end)) != ";")
    range.end = text.TokenAfter(range.end).end;
  return range;
}

// Ties the types that `span` spells to `targets`, by family. A wrong guess
// cannot compile, as it would match no template.
void RenameTypesByText(const Span& span, const std::map<int, Id>& targets,
                       Survey* survey) {
  const SourceText& text = survey->unit.TextOf(span.file);
  for (const Range first : text.FreeIdentifiers(span.range)) {
    const Range last = text.LastOfQualifiedName(first);
    const std::string_view word = text.Text(last);
    const auto aliases = llvm::make_second_range(
        llvm::make_range(survey->aliases.equal_range(word)));
    const auto& candidates = survey->rules.Named(word);
    const auto rule = llvm::find_if(candidates, [&](const Rule* each) {
      return !each->family.empty() &&
             targets.count(survey->families.IndexOf(each->family)) > 0;
    });
    if (rule == candidates.end()) {
      for (const NamedDecl* alias : aliases) {
        for (const auto& [family, target] : targets)
          survey->flow.Tie(survey->Of(*alias, family), target);
      }
      continue;
    }
    const std::string_view root = text.Text(first);
    if (root == "phi" || root == "common" || root == "std") continue;
    const Id use = survey->AddUse(Span{span.file, last}, (*rule)->from,
                                  {Edit{{first.begin, last.end},
                                        (*rule)->to,
                                        {},
                                        Including((*rule)->includes)}});
    survey->flow.Tie(use,
                     targets.at(survey->families.IndexOf((*rule)->family)));
    for (const NamedDecl* alias : aliases) HoldShorthand(*alias, use, survey);
  }
}

}  // namespace

const Rule* RuleForName(const WrittenName& name, int arguments,
                        Survey* survey) {
  const NamedDecl& found = *name.found;
  if (found.getIdentifier() == nullptr ||
      survey->rules.Named(found.getName()).empty() ||
      !IsSpelledAt(name.at, found, &survey->unit))
    return nullptr;
  const Rule* rule = Lookup(name.qualifier, found, arguments, survey);
  if (rule == nullptr) survey->NoteLookAlike(name.at, found.getName());
  return rule;
}

void HoldShorthand(const NamedDecl& found, Id use, Survey* survey) {
  const NamedDecl* shorthand = UsersUsing(found, survey);
  if (shorthand == nullptr) shorthand = &found;
  if (const Rule* rule = ShorthandRule(*shorthand, survey))
    survey->flow.Imply(use, survey->flow.Global(NodeAt(
                                TokenOf(*shorthand, survey), rule->from)));
}

Id Rename(const WrittenName& name, const Rule& rule, Survey* survey) {
  if (rule.by == Rule::Code::kPort)
    return survey->Refuse(name.at, rule.from, Diag::kNeedsPort,
                          "it goes when the operator is ported");
  if (IsOwnHelper(rule, *name.found, survey))
    return survey->Refuse(
        name.at, rule.from, Diag::kOwnHelper,
        "your tree defines it, so phi's need not do the same");
  std::optional<Edit> edit = EditBuilder(name.at, &survey->unit)
                                 .Replace(name.range(), rule.to, rule.includes);
  Id use = 0;
  if (edit || !name.qualifier || !rule.selects ||
      !isa<CXXRecordDecl>(name.found)) {
    use = survey->AddUse(name.at, rule.from, {edit});
  } else {
    // A macro builds the name. Left as it is, it would hold every template that
    // it meets.
    EditBuilder whole(name.range().getBegin(), &survey->unit);
    const std::string text =
        "::fluid2phi::PhiOf<" + whole.Hole(name.range()) + ">";
    use = survey->AddUse(name.range().getBegin(), "",
                         {whole.Replace(name.range(), text, {kPhiOfHeader})});
  }
  HoldShorthand(*name.found, use, survey);
  return use;
}

std::optional<Edit> Removal(const Decl& declaration, Survey* survey) {
  if (declaration.getBeginLoc().isMacroID()) return std::nullopt;
  const EditBuilder builder(declaration.getBeginLoc(), &survey->unit);
  const std::optional<Range> range =
      builder.RangeOf(declaration.getSourceRange());
  return range ? builder.Replace(builder.text().WithSemicolon(*range), "")
               : std::nullopt;
}

bool NoteShorthand(const NamedDecl& declaration, Survey* survey) {
  if (isa<UsingDecl, TypedefNameDecl>(declaration) &&
      declaration.getIdentifier() != nullptr && IsTopLevel(declaration))
    survey->aliases.emplace(declaration.getName(), &declaration);
  const Rule* rule = ShorthandRule(declaration, survey);
  const Span token = rule != nullptr ? TokenOf(declaration, survey) : Span();
  if (token.file.empty()) return false;
  const Id use =
      survey->AddUse(token, rule->from, {Removal(declaration, survey)});
  survey->AnchorTo(declaration, NodeAt(token, rule->from), "",
                   /*for_all_code=*/true);
  const NamedDecl* inner = nullptr;
  if (const auto* alias = dyn_cast<TypedefNameDecl>(&declaration)) {
    survey->NoteLookAlike(alias->getLocation(), alias->getName());
    inner = AliasedName(*alias).first;
  } else {
    inner = cast<UsingDecl>(declaration).shadow_begin()->getTargetDecl();
  }
  if (inner != nullptr) HoldShorthand(*inner, use, survey);
  return true;
}

void NoteExplicitInstantiation(const FunctionDecl& instance, Survey* survey) {
  const TemplateSpecializationKind kind =
      instance.getTemplateSpecializationKind();
  if (instance.getPrimaryTemplate() == nullptr ||
      (kind != TSK_ExplicitInstantiationDefinition &&
       kind != TSK_ExplicitInstantiationDeclaration))
    return;
  std::map<int, Id> targets;
  const auto add = [&](int family, Id id) {
    survey->flow.Tie(targets.try_emplace(family, id).first->second, id);
  };
  for (const int family : Each(survey->families.In(
           instance.getTemplateSpecializationArgs()->asArray())))
    add(family, survey->ArgumentsOf(instance, family));
  for (const int family : Each(survey->families.In(instance.getReturnType())))
    add(family, survey->Of(instance, family));
  for (const ParmVarDecl* parameter : instance.parameters()) {
    for (const int family : Each(survey->families.In(parameter->getType())))
      add(family, survey->Of(*parameter, family));
  }
  const SourceManager& sources = survey->unit.sources();
  const SourceLocation at = instance.getPointOfInstantiation();
  const Span name = SpelledToken(at, &survey->unit);
  if (targets.empty() || name.file.empty()) return;
  RenameTypesByText(
      {name.file,
       InstantiationText(survey->unit.TextOf(name.file), name.range)},
      targets, survey);
  // Types may come as arguments of the macros around it.
  for (SourceLocation call = at; call.isMacroID();) {
    const CharSourceRange expansion = sources.getImmediateExpansionRange(call);
    call = expansion.getBegin();
    const std::optional<Range> range =
        EditBuilder(call, &survey->unit).RangeOf(expansion.getAsRange());
    if (range)
      RenameTypesByText({SpelledToken(call, &survey->unit).file, *range},
                        targets, survey);
  }
}

}  // namespace fluid2phi
