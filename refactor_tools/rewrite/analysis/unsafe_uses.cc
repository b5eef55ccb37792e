// Applies safe_list.h to a rewrite: each unsafe use gets an edit that restores
// its meaning, or its type stays.
#include "differences/unsafe_uses.h"
#include "clang/AST/ASTLambda.h"
#include "rewrite/analysis/call_rules.h"
#include "rewrite/analysis/differences.h"

namespace fluid2phi {

using namespace clang;

namespace {

using When = UnsafeUse::When;

constexpr When kConditions[] = {When::kCaught, When::kOutsideKernels};

// A node that stays if the condition holds for code in the function. Null
// stands for all that the file may call through a pointer.
Id Reached(When condition, const FunctionDecl* function, UseFinder* finder) {
  std::string key = finder->unit.facts().source;
  if (function != nullptr && isLambdaCallOperator(function)) {
    const Span where = finder->unit.ExpandedSpan(function->getLocation());
    key = StrCat(where.file, ":", where.range.begin);
  } else if (function != nullptr) {
    key = QualifiedName(FirstOverridden(*function));
  }
  return finder->Named(StrCat("reached ", condition, " ", key));
}

void LeadTo(const FunctionDecl* from, const FunctionDecl* to,
            UseFinder* finder) {
  for (const When condition : kConditions)
    finder->flow.Imply(Reached(condition, from, finder),
                       Reached(condition, to, finder));
}

// An initializer of a member or a global is in no function, so any main() may
// run it.
Id AnyMain(UseFinder* finder) { return finder->Named("any main"); }

void NoteCall(const FunctionDecl* callee, SourceLocation at,
              UseFinder* finder) {
  if (finder->function == nullptr) return;
  LeadTo(finder->function, callee, finder);
  if (llvm::any_of(finder->statements, llvm::IsaPred<CXXTryStmt>))
    finder->MustStay(Reached(When::kCaught, callee, finder), at,
                     Diag::kChangesMeaning,
                     "a handler may catch an error that phi does not raise");
}

// Nothing if the edit is not one for `rewrite`.
std::optional<Id> Apply(const UnsafeUse& use, UseFinder* finder) {
  if (!use.remedy || !use.remedy_suits_rewrite) return std::nullopt;
  Replacement remedy = *use.remedy;
  const SourceLocation at = remedy.tokens.getBegin();
  const Span token = SpelledToken(at, &finder->unit);
  if (token.file.empty()) return std::nullopt;
  EditBuilder builder(at, &finder->unit);
  const SourceText& text = builder.text();
  // A line break would end a macro's definition.
  const bool is_in_macro =
      text.Text(text.Directive(token.range.begin)).front() == '#';
  remedy.text = StrReplaceAll(
      remedy.text,
      {{"\n", is_in_macro ? " " : "\n" + text.Indentation(token.range.begin)},
       {"$F", FrameworkQualifier(at, *finder)}});
  return finder->AddUse(at, "", {builder.Make(remedy)});
}

// The nodes that must stay because of the unsafe use.
std::vector<Id> NodesOf(const UnsafeUse& use, UseFinder* finder) {
  std::vector<Id> nodes;
  if (!use.callee.empty())
    nodes.push_back(finder->flow.Global(
        NodeAt(SpelledToken(use.at, &finder->unit), use.callee)));
  const Rule* rule = use.nested.type != nullptr
                         ? finder->families.RuleFor(*use.nested.type)
                         : nullptr;
  if (rule == nullptr) return nodes;
  const int family = finder->families.IndexOf(rule->family);
  nodes.push_back(isa<const Expr*>(use.subject)
                      ? finder->Of(*cast<const Expr*>(use.subject), family)
                      : finder->Of(*cast<const Decl*>(use.subject), family));
  if (use.nested.field != nullptr)
    nodes.push_back(finder->Of(*use.nested.field, family));
  return nodes;
}

}  // namespace

void FollowControl(const Expr& expression, UseFinder* finder) {
  const SourceLocation at = expression.getExprLoc();
  if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) {
    // The library may call it at once.
    NoteCall(lambda->getCallOperator(), at, finder);
    return LeadTo(nullptr, lambda->getCallOperator(), finder);
  }
  if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) {
    const auto* function = dyn_cast<FunctionDecl>(name->getDecl());
    if (function != nullptr && finder->unit.IsUsers(*function))
      LeadTo(nullptr, function, finder);
    return;
  }
  if (!isa<CallExpr, CXXConstructExpr>(expression) ||
      expression.isTypeDependent())
    return;
  const std::optional<Invocation> call = AsInvocation(expression);
  const Origin origin =
      call ? finder->unit.OriginOf(*call->callee) : Origin::kExternal;
  if (origin == Origin::kUser) {
    NoteCall(call->callee, at, finder);
  } else if (!call ||
             QualifiedName(*call->callee) == "std::function::operator()") {
    NoteCall(nullptr, at, finder);
  }
}

void NoteMain(const FunctionDecl& function, UseFinder* finder) {
  for (const Id node :
       {Reached(When::kOutsideKernels, &function, finder), AnyMain(finder)})
    finder->MustStay(
        node, function.getLocation(), Diag::kChangesMeaning,
        "the program computes with a half type, which fluid cuts off "
        "and phi rounds");
}

void HandleUnsafeUses(const std::vector<Decl*>& declarations,
                      UseFinder* finder) {
  for (const UnsafeUse& use :
       FindUnsafeUses(declarations, finder->rules, &finder->unit)) {
    if (use.concerns == UnsafeUse::Concerns::kPort) continue;
    finder->function = use.function;
    const bool depends_on_callers =
        use.when != When::kAlways && use.function != nullptr &&
        !(use.when == When::kCaught && use.is_in_try);
    const std::optional<Id> edit = Apply(use, finder);
    for (const Id node : NodesOf(use, finder)) {
      if (edit) {
        finder->flow.Tie(*edit, node);
      } else if (depends_on_callers) {
        finder->flow.Imply(Reached(use.when, use.function, finder), node);
      } else if (use.when == When::kOutsideKernels) {
        finder->flow.Imply(AnyMain(finder), node);
      } else {
        finder->MustStay(node, use.at, Diag::kChangesMeaning, use.reason);
      }
    }
  }
  finder->function = nullptr;
}

}  // namespace fluid2phi
