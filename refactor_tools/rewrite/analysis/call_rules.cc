#include "rewrite/analysis/call_rules.h"

#include "differences/differing_types.h"
#include "differences/safe_list.h"
#include "syntax/call_template.h"

namespace fluid2phi {

using namespace clang;

namespace {

Edits EditsOf(const FilledTemplate& filled, SourceLocation at, Survey* survey) {
  Edits edits;
  if (filled.introduction) edits.push_back(filled.introduction);
  edits.push_back(EditBuilder(at, &survey->unit).Make(filled.replacement));
  return edits;
}

Edits EditsOf(const RuledCall& ruled, const std::string& text, Survey* survey) {
  return EditsOf(
      FillTemplate(*ruled.rule, text, ruled.call, ruled.name.at, survey),
      ruled.name.at, survey);
}

// Records the use that the rule's `to` describes; or `otherwise`, if `choice`
// stays.
Id FromTemplate(const RuledCall& ruled, Survey* survey,
                std::optional<Id> choice = std::nullopt,
                const std::string& otherwise = "") {
  const Rule& rule = *ruled.rule;
  const SourceLocation at = ruled.name.at;
  const FilledTemplate filled =
      FillTemplate(rule, rule.to, ruled.call, at, survey);
  const Id use =
      filled.obstacle
          ? survey->Refuse(at, rule.from, filled.obstacle->id,
                           filled.obstacle->message)
          : survey->AddUse(
                at, rule.from, EditsOf(filled, at, survey), choice,
                choice ? EditsOf(ruled, otherwise, survey) : Edits());
  HoldShorthand(*ruled.name.found, use, survey);
  return use;
}

// Where the result must stay fluid's enum, it is converted back.
Id RewriteDataType(const RuledCall& ruled, Survey* survey) {
  const Id result =
      survey->Of(*ruled.call.expression,
                 survey->families.IndexOf(Families::Known::kDataType));
  const SourceLocation at = ruled.name.at;
  const std::string converted = FrameworkQualifier(at, *survey) +
                                "TransToProtoVarType(" + ruled.rule->to + ")";
  return survey->AddUse(at, ruled.rule->from,
                        {EditBuilder(at, &survey->unit).Replace(at, "dtype")},
                        result, EditsOf(ruled, converted, survey));
}

// phi's function hands the visitor phi's element types.
Id RewriteVisit(const RuledCall& ruled, Survey* survey) {
  const Id type =
      survey->Of(*ruled.call.arguments[0],
                 survey->families.IndexOf(Families::Known::kDataType));
  std::string converted = ruled.rule->to;
  converted.replace(
      converted.find("$0"), 2,
      FrameworkQualifier(ruled.name.at, *survey) + "TransToPhiDataType($0)");
  const Id use = FromTemplate(ruled, survey, type, converted);
  const CXXRecordDecl* visitor =
      ruled.call.arguments[1]->getType()->getAsCXXRecordDecl();
  if (visitor == nullptr || !visitor->hasDefinition()) return use;
  for (const NamedDecl* apply :
       visitor->lookup(&survey->unit.ast().Idents.get("apply"))) {
    const auto* pattern = dyn_cast<FunctionTemplateDecl>(apply);
    if (pattern == nullptr) continue;
    for (const FunctionDecl* instance : pattern->specializations()) {
      for (const int family : Each(survey->families.In(
               instance->getTemplateSpecializationArgs()->asArray())))
        survey->flow.Tie(use, survey->ArgumentsOf(*pattern, family));
    }
  }
  return use;
}

// Unless the name is known, fluid's function stays, for the error that it may
// raise, and its result is converted.
Id RewriteLayoutName(const RuledCall& ruled, Survey* survey) {
  const Expr& call = *ruled.call.expression;
  const SourceLocation at = ruled.name.at;
  const Id result =
      survey->Of(call, survey->families.IndexOf(Families::Known::kLayout));
  const auto* name = dyn_cast<clang::StringLiteral>(
      ruled.call.arguments[0]->IgnoreUnlessSpelledInSource());
  if (name != nullptr &&
      llvm::is_contained(safe::kLayoutNames,
                         std::string_view(name->getBytes()))) {
    const Id use = Rename(ruled.name, *ruled.rule, survey);
    survey->flow.Tie(result, use);
    return use;
  }
  const Id use =
      survey->Refuse(at, ruled.rule->from, Diag::kChangesMeaning,
                     "phi's function takes names for which fluid's throws");
  HoldShorthand(*ruled.name.found, use, survey);
  EditBuilder builder(at, &survey->unit);
  const std::string text = FrameworkQualifier(at, *survey) + "ToPhiLayout(" +
                           builder.Hole(call.getSourceRange()) + ")";
  survey->flow.Tie(
      result, survey->AddUse(ruled.call.expression->getRParenLoc(), "",
                             {builder.Replace(call.getSourceRange(), text)}));
  return use;
}

// Unparsed code may instantiate the template for a class of its own.
void AnchorToTemplate(const RuledCall& ruled, Survey* survey) {
  const FunctionDecl* function = survey->OutermostFunction();
  if (function != nullptr && ruled.call.object != nullptr &&
      !HasFixedType(*ruled.call.object, function))
    survey->AnchorTo(
        *function,
        NodeAt(SpelledToken(ruled.name.at, &survey->unit), ruled.rule->from));
}

std::optional<WrittenName> CalleeName(const Expr& callee) {
  if (const auto* function = dyn_cast<DeclRefExpr>(&callee))
    return WrittenName{function->getQualifierLoc(), function->getLocation(),
                       function->getFoundDecl()};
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

std::string FrameworkQualifier(SourceLocation at, const Survey& survey) {
  const bool in_definition =
      at.isMacroID() && !survey.unit.sources().isMacroArgExpansion(at);
  const bool is_inside =
      survey.function != nullptr &&
      llvm::StringRef(QualifiedName(*survey.function)).starts_with("paddle::");
  return is_inside && !in_definition ? "framework::" : "paddle::framework::";
}

std::optional<RuledCall> FindRuledCall(const CallExpr& expression,
                                       Survey* survey) {
  const std::optional<WrittenName> name =
      CalleeName(*expression.getCallee()->IgnoreParenImpCasts());
  if (!name || name->found->getIdentifier() == nullptr) return std::nullopt;
  RuledCall ruled{*AsCall(&expression), *name,
                  RuleForInferMeta(*name->found, survey)};
  if (const auto* lookup = dyn_cast<UnresolvedLookupExpr>(
          expression.getCallee()->IgnoreParenImpCasts()))
    ruled.call.template_arguments = lookup->template_arguments();
  if (IsCopyOfGetValue(*name->found, survey))
    ruled.rule = survey->rules.Find("paddle::framework::GetValue");
  if (ruled.rule == nullptr)
    ruled.rule = RuleForName(
        *name, static_cast<int>(ruled.call.arguments.size()), survey);
  const auto fits = [&ruled](Rule::When when) {
    return ArgumentsFit(when, ruled.call);
  };
  if (const Rule* special =
          ruled.rule == nullptr
              ? nullptr
              : survey->rules.Find(
                    ruled.rule->from,
                    static_cast<int>(ruled.call.arguments.size()), fits))
    ruled.rule = special;
  if (ruled.rule == nullptr || (ruled.rule->by == Rule::Code::kOnDemand &&
                                !ruled.call.template_arguments.empty()))
    return std::nullopt;
  return ruled;
}

bool ApplyCallRule(const RuledCall& ruled, Id* use, Survey* survey) {
  const Rule& rule = *ruled.rule;
  switch (rule.by) {
    case Rule::Code::kAllocation:
    case Rule::Code::kDataType:
      *use = rule.by == Rule::Code::kAllocation
                 ? RewriteAllocation(ruled, survey)
                 : RewriteDataType(ruled, survey);
      for (const int family : Each(survey->families.In(*ruled.call.expression) &
                                   survey->families.identities())) {
        survey->flow.Tie(
            survey->Of(*ruled.call.expression, family),
            survey->Of(
                *ruled.call.expression->getCallee()->IgnoreParenImpCasts(),
                family));
      }
      AnchorToTemplate(ruled, survey);
      if (ruled.call.object != nullptr)
        survey->flow.Imply(
            *use,
            survey->Of(*ruled.call.object,
                       survey->families.IndexOf(Families::Known::kTensor)));
      return true;
    case Rule::Code::kVisit:
      *use = RewriteVisit(ruled, survey);
      return true;
    case Rule::Code::kLayoutName:
      *use = RewriteLayoutName(ruled, survey);
      return true;
    case Rule::Code::kGetValue:
      *use = RewriteGetValue(ruled.name, rule, survey);
      return false;
    case Rule::Code::kInferMeta:
      *use = RewriteInferMetaCall(ruled, survey);
      return false;
    case Rule::Code::kOnDemand:
      *use =
          survey->AddUse(ruled.name.at, "",
                         {EditBuilder(ruled.name.at, &survey->unit)
                              .Replace(ruled.name.at, rule.to, rule.includes)});
      survey->on_demand.insert(
          NodeAt(SpelledToken(ruled.name.at, &survey->unit)));
      return false;
    default:
      *use = rule.kind == Rule::Kind::kCall ? FromTemplate(ruled, survey)
                                            : Rename(ruled.name, rule, survey);
      return false;
  }
}

}  // namespace fluid2phi
