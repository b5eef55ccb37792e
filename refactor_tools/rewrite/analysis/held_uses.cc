// Holds `rewrite` to safe_list.h: each doubt is made up for by an edit, or
// keeps its type as it is.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "clang/AST/ASTLambda.h"
#include "differences/doubts.h"
#include "rewrite/analysis/call_rules.h"
#include "rewrite/analysis/differences.h"

namespace fluid2phi {

using namespace clang;

namespace {

using When = Doubt::When;

constexpr When kConditions[] = {When::kCaught, When::kOutsideKernels};

// A node that stays if the condition holds for code in the function. Null
// stands for all that the file may call through a pointer.
Id Reached(When condition, const FunctionDecl* function, Survey* survey) {
  std::string key = survey->unit.facts().source;
  if (function != nullptr && isLambdaCallOperator(function)) {
    const Span where = survey->unit.ExpandedSpan(function->getLocation());
    key = absl::StrCat(where.file, ":", where.range.begin);
  } else if (function != nullptr) {
    key = QualifiedName(FirstOverridden(*function));
  }
  return survey->Named(absl::StrCat("reached ", condition, " ", key));
}

void LeadTo(const FunctionDecl* from, const FunctionDecl* to, Survey* survey) {
  for (const When condition : kConditions)
    survey->flow.Imply(Reached(condition, from, survey),
                       Reached(condition, to, survey));
}

// No function holds a member's or a global's initializer, so any main() may
// lead to one.
Id AnyMain(Survey* survey) { return survey->Named("any main"); }

void NoteCall(const FunctionDecl* callee, SourceLocation at, Survey* survey) {
  if (survey->function == nullptr) return;
  LeadTo(survey->function, callee, survey);
  if (llvm::any_of(survey->statements, llvm::IsaPred<CXXTryStmt>))
    survey->Keep(Reached(When::kCaught, callee, survey), at,
                 Diag::kChangesMeaning,
                 "a handler may catch an error that phi does not raise");
}

// Nothing if the edit is not one for `rewrite`.
std::optional<Id> Apply(const Doubt& doubt, Survey* survey) {
  if (!doubt.remedy || !doubt.remedy_suits_rewrite) return std::nullopt;
  Replacement remedy = *doubt.remedy;
  const SourceLocation at = remedy.tokens.getBegin();
  const Span token = SpelledToken(at, &survey->unit);
  if (token.file.empty()) return std::nullopt;
  EditBuilder builder(at, &survey->unit);
  remedy.text = absl::StrReplaceAll(
      remedy.text,
      {{"\n", "\n" + builder.text().Indentation(token.range.begin)},
       {"$F", FrameworkQualifier(at, *survey)}});
  return survey->AddUse(at, "", {builder.Make(remedy)});
}

// All that must stay for the doubt's sake.
std::vector<Id> NodesOf(const Doubt& doubt, Survey* survey) {
  std::vector<Id> nodes;
  if (!doubt.callee.empty())
    nodes.push_back(survey->flow.Global(
        NodeAt(SpelledToken(doubt.at, &survey->unit), doubt.callee)));
  const Rule* rule = doubt.part.type != nullptr
                         ? survey->families.RuleFor(*doubt.part.type)
                         : nullptr;
  if (rule == nullptr) return nodes;
  const int family = survey->families.IndexOf(rule->family);
  nodes.push_back(isa<const Expr*>(doubt.subject)
                      ? survey->Of(*cast<const Expr*>(doubt.subject), family)
                      : survey->Of(*cast<const Decl*>(doubt.subject), family));
  if (doubt.part.field != nullptr)
    nodes.push_back(survey->Of(*doubt.part.field, family));
  return nodes;
}

}  // namespace

void FollowControl(const Expr& expression, Survey* survey) {
  const SourceLocation at = expression.getExprLoc();
  if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) {
    // The library may call it at once.
    NoteCall(lambda->getCallOperator(), at, survey);
    return LeadTo(nullptr, lambda->getCallOperator(), survey);
  }
  if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) {
    const auto* function = dyn_cast<FunctionDecl>(name->getDecl());
    if (function != nullptr &&
        survey->unit.OriginOf(*function) == Origin::kUser)
      LeadTo(nullptr, function, survey);
    return;
  }
  if (!isa<CallExpr, CXXConstructExpr>(expression) ||
      expression.isTypeDependent())
    return;
  const std::optional<Invocation> call = AsInvocation(expression);
  const Origin origin =
      call ? survey->unit.OriginOf(*call->callee) : Origin::kExternal;
  if (origin == Origin::kUser) {
    NoteCall(call->callee, at, survey);
  } else if (!call ||
             QualifiedName(*call->callee) == "std::function::operator()") {
    NoteCall(nullptr, at, survey);
  }
}

void NoteMain(const FunctionDecl& function, Survey* survey) {
  for (const Id node :
       {Reached(When::kOutsideKernels, &function, survey), AnyMain(survey)})
    survey->Keep(node, function.getLocation(), Diag::kChangesMeaning,
                 "the program computes with a half type, which fluid cuts off "
                 "and phi rounds");
}

void HoldDoubtfulUses(const std::vector<Decl*>& declarations, Survey* survey) {
  for (const Doubt& doubt :
       FindDoubts(declarations, survey->rules, &survey->unit)) {
    if (doubt.concerns == Doubt::Concerns::kPort) continue;
    survey->function = doubt.function;
    const bool depends_on_callers =
        doubt.when != When::kAlways && doubt.function != nullptr &&
        !(doubt.when == When::kCaught && doubt.is_in_try);
    const std::optional<Id> edit = Apply(doubt, survey);
    for (const Id node : NodesOf(doubt, survey)) {
      if (edit) {
        survey->flow.Tie(*edit, node);
      } else if (depends_on_callers) {
        survey->flow.Imply(Reached(doubt.when, doubt.function, survey), node);
      } else if (doubt.when == When::kOutsideKernels) {
        survey->flow.Imply(AnyMain(survey), node);
      } else {
        survey->Keep(node, doubt.at, Diag::kChangesMeaning, doubt.reason);
      }
    }
  }
  survey->function = nullptr;
}

}  // namespace fluid2phi
