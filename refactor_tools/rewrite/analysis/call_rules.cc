#include "rewrite/analysis/call_rules.h"

#include "differences/differing_types.h"
#include "differences/safe_list.h"
#include "syntax/call_template.h"

namespace fluid2phi {

using namespace clang;

namespace {

Edits EditsOf(const FilledTemplate& filled, SourceLocation at,
              UseFinder* finder) {
  Edits edits;
  if (filled.introduction) edits.push_back(filled.introduction);
  edits.push_back(EditBuilder(at, &finder->unit).Make(filled.replacement));
  return edits;
}

Edits EditsOf(const RuledCall& ruled, const std::string& text,
              UseFinder* finder) {
  return EditsOf(
      FillTemplate(*ruled.rule, text, ruled.call, ruled.name.at, finder),
      ruled.name.at, finder);
}

// Records the use that the rule's `to` describes; or `otherwise`, if `choice`
// stays.
Id FromTemplate(const RuledCall& ruled, UseFinder* finder,
                std::optional<Id> choice = std::nullopt,
                const std::string& otherwise = "") {
  const Rule& rule = *ruled.rule;
  const SourceLocation at = ruled.name.at;
  const FilledTemplate filled =
      FillTemplate(rule, rule.to, ruled.call, at, finder);
  const Id use =
      filled.obstacle
          ? finder->Refuse(at, rule.from, filled.obstacle->id,
                           filled.obstacle->message)
          : finder->AddUse(
                at, rule.from, EditsOf(filled, at, finder), choice,
                choice ? EditsOf(ruled, otherwise, finder) : Edits());
  KeepShorthandFor(*ruled.name.found, use, finder);
  return use;
}

// Where the result must stay fluid's enum, it is converted back.
Id RewriteDataType(const RuledCall& ruled, UseFinder* finder) {
  const Id result = finder->Of(*ruled.call.expression, Known::kDataType);
  const SourceLocation at = ruled.name.at;
  const std::string converted = FrameworkQualifier(at, *finder) +
                                "TransToProtoVarType(" + ruled.rule->to + ")";
  return finder->AddUse(at, ruled.rule->from,
                        {EditBuilder(at, &finder->unit).Replace(at, "dtype")},
                        result, EditsOf(ruled, converted, finder));
}

// phi's function hands the visitor phi's element types.
Id RewriteVisit(const RuledCall& ruled, UseFinder* finder) {
  const Id type = finder->Of(*ruled.call.arguments[0], Known::kDataType);
  std::string converted = ruled.rule->to;
  converted.replace(
      converted.find("$0"), 2,
      FrameworkQualifier(ruled.name.at, *finder) + "TransToPhiDataType($0)");
  const Id use = FromTemplate(ruled, finder, type, converted);
  const CXXRecordDecl* visitor =
      ruled.call.arguments[1]->getType()->getAsCXXRecordDecl();
  if (visitor == nullptr || !visitor->hasDefinition()) return use;
  for (const NamedDecl* apply :
       visitor->lookup(&finder->unit.ast().Idents.get("apply"))) {
    const auto* pattern = dyn_cast<FunctionTemplateDecl>(apply);
    if (pattern == nullptr) continue;
    for (const FunctionDecl* instance : pattern->specializations()) {
      for (const int family : Each(finder->families.In(
               instance->getTemplateSpecializationArgs()->asArray())))
        finder->flow.Tie(use, finder->ArgumentsOf(*pattern, family));
    }
  }
  return use;
}

// Unless the name is known, fluid's function stays, for the error that it may
// raise, and its result is converted.
Id RewriteLayoutName(const RuledCall& ruled, UseFinder* finder) {
  const Expr& call = *ruled.call.expression;
  const SourceLocation at = ruled.name.at;
  const Id result = finder->Of(call, Known::kLayout);
  const auto* name = dyn_cast<clang::StringLiteral>(
      ruled.call.arguments[0]->IgnoreUnlessSpelledInSource());
  if (name != nullptr &&
      llvm::is_contained(safe::kLayoutNames,
                         std::string_view(name->getBytes()))) {
    const Id use = Rename(ruled.name, *ruled.rule, finder);
    finder->flow.Tie(result, use);
    return use;
  }
  const Id use =
      finder->Refuse(at, ruled.rule->from, Diag::kChangesMeaning,
                     "phi's function takes names for which fluid's throws");
  KeepShorthandFor(*ruled.name.found, use, finder);
  EditBuilder builder(at, &finder->unit);
  const std::string text = FrameworkQualifier(at, *finder) + "ToPhiLayout(" +
                           builder.Hole(call.getSourceRange()) + ")";
  finder->flow.Tie(
      result, finder->AddUse(ruled.call.expression->getRParenLoc(), "",
                             {builder.Replace(call.getSourceRange(), text)}));
  return use;
}

// Unparsed code may instantiate the template for a class of its own.
void StayIfTemplateIsNamed(const RuledCall& ruled, UseFinder* finder) {
  const FunctionDecl* function = finder->OutermostFunction();
  if (function != nullptr && ruled.call.object != nullptr &&
      !HasFixedType(*ruled.call.object, function))
    finder->StayIfUnparsedCodeNames(
        *function,
        NodeAt(SpelledToken(ruled.name.at, &finder->unit), ruled.rule->from));
}

std::optional<WrittenName> CalleeName(const Expr& callee) {
  if (const auto* function = dyn_cast<DeclRefExpr>(&callee))
    return NameIn(*function);
  if (const auto* member = dyn_cast<MemberExpr>(&callee))
    return WrittenName{{}, member->getMemberLoc(), member->getMemberDecl()};
  const auto* overloads = dyn_cast<OverloadExpr>(&callee);
  if (overloads == nullptr || overloads->getNumDecls() == 0)
    return std::nullopt;
  const NamedDecl* first = *overloads->decls_begin();
  const bool is_one_name =
      llvm::all_of(overloads->decls(), [first](const NamedDecl* each) {
        return each->getDeclContext()->getRedeclContext()->Equals(
            first->getDeclContext()->getRedeclContext());
      });
  return is_one_name
             ? std::optional(WrittenName{overloads->getQualifierLoc(),
                                         overloads->getNameLoc(), first})
             : std::nullopt;
}

}  // namespace

std::string FrameworkQualifier(SourceLocation at, const UseFinder& finder) {
  const bool in_definition =
      at.isMacroID() && !finder.unit.sources().isMacroArgExpansion(at);
  const bool is_inside =
      finder.function != nullptr &&
      StringRef(QualifiedName(*finder.function)).starts_with("paddle::");
  return is_inside && !in_definition ? "framework::" : "paddle::framework::";
}

std::optional<RuledCall> FindRuledCall(const CallExpr& expression,
                                       UseFinder* finder) {
  const std::optional<WrittenName> name =
      CalleeName(*expression.getCallee()->IgnoreParenImpCasts());
  if (!name || name->found->getIdentifier() == nullptr) return std::nullopt;
  RuledCall ruled{*AsCall(&expression), *name,
                  RuleForInferMeta(*name->found, finder)};
  if (const auto* lookup = dyn_cast<UnresolvedLookupExpr>(
          expression.getCallee()->IgnoreParenImpCasts()))
    ruled.call.template_arguments = lookup->template_arguments();
  if (IsCopyOfGetValue(*name->found, finder))
    ruled.rule = finder->rules.Find("paddle::framework::GetValue");
  if (ruled.rule == nullptr)
    ruled.rule = RuleForName(
        *name, static_cast<int>(ruled.call.arguments.size()), finder);
  const auto fits = [&ruled](Rule::When when) {
    return ArgumentsFit(when, ruled.call);
  };
  if (const Rule* special =
          ruled.rule == nullptr
              ? nullptr
              : finder->rules.Find(
                    ruled.rule->from,
                    static_cast<int>(ruled.call.arguments.size()), fits))
    ruled.rule = special;
  if (ruled.rule == nullptr || (ruled.rule->by == Rule::Code::kOnDemand &&
                                !ruled.call.template_arguments.empty()))
    return std::nullopt;
  return ruled;
}

bool ApplyCallRule(const RuledCall& ruled, Id* use, UseFinder* finder) {
  const Rule& rule = *ruled.rule;
  if (!rule.refusal.empty()) {
    *use = Rename(ruled.name, rule, finder);
    return false;
  }
  switch (rule.by) {
    case Rule::Code::kAllocation:
    case Rule::Code::kDataType:
      *use = rule.by == Rule::Code::kAllocation
                 ? RewriteAllocation(ruled, finder)
                 : RewriteDataType(ruled, finder);
      for (const int family : Each(finder->families.In(*ruled.call.expression) &
                                   finder->families.selectors())) {
        finder->flow.Tie(
            finder->Of(*ruled.call.expression, family),
            finder->Of(
                *ruled.call.expression->getCallee()->IgnoreParenImpCasts(),
                family));
      }
      StayIfTemplateIsNamed(ruled, finder);
      if (ruled.call.object != nullptr)
        finder->flow.Imply(*use,
                           finder->Of(*ruled.call.object, Known::kTensor));
      return true;
    case Rule::Code::kVisit:
      *use = RewriteVisit(ruled, finder);
      return true;
    case Rule::Code::kLayoutName:
      *use = RewriteLayoutName(ruled, finder);
      return true;
    case Rule::Code::kGetValue:
      *use = RewriteGetValue(ruled.name, rule, finder);
      return false;
    case Rule::Code::kInferMeta:
      *use = RewriteInferMetaCall(ruled, finder);
      return false;
    case Rule::Code::kOnDemand:
      *use =
          finder->AddUse(ruled.name.at, "",
                         {EditBuilder(ruled.name.at, &finder->unit)
                              .Replace(ruled.name.at, rule.to, rule.includes)});
      finder->on_demand.insert(
          NodeAt(SpelledToken(ruled.name.at, &finder->unit)));
      return false;
    default:
      *use = rule.kind == Rule::Kind::kCall ? FromTemplate(ruled, finder)
                                            : Rename(ruled.name, rule, finder);
      return false;
  }
}

}  // namespace fluid2phi
