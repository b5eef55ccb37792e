#include "rewrite/analysis/device_contexts.h"

#include "api/api_table.h"

namespace fluid2phi {

using namespace clang;

namespace {

constexpr char kIntroducedName[] = "dev_ctx";

bool GivesContextOf(const VarDecl& variable, const VarDecl& owner) {
  if (!variable.getType()->isReferenceType() || !variable.hasLocalStorage() ||
      variable.getInit() == nullptr)
    return false;
  const std::optional<Call> call =
      AsCall(variable.getInit()->IgnoreUnlessSpelledInSource());
  return call && llvm::StringRef(call->name).ends_with("device_context") &&
         NamedVariable(call->object) == &owner;
}

// The variables that are in scope, innermost first.
std::vector<const VarDecl*> VisibleVariables(const Survey& survey) {
  std::vector<const VarDecl*> visible;
  const auto add = [&visible](const Stmt* statement) {
    const auto* declarations = dyn_cast_or_null<DeclStmt>(statement);
    if (declarations == nullptr) return;
    for (const Decl* each : declarations->decls()) {
      if (const auto* variable = dyn_cast<VarDecl>(each))
        visible.push_back(variable);
    }
  };
  for (size_t inner = survey.statements.size() - 1; inner > 0; --inner) {
    for (const Stmt* sibling : survey.statements[inner - 1]->children()) {
      if (sibling == survey.statements[inner]) break;
      add(sibling);
    }
  }
  return visible;
}

// A macro's definition may be expanded where other names are in scope, and a
// lambda would have to capture them.
bool SeesOuterNames(SourceLocation at, const Survey& survey) {
  const SourceManager& sources = survey.unit.sources();
  while (sources.isMacroArgExpansion(at))
    at = sources.getImmediateSpellingLoc(at);
  return at.isFileID() && llvm::all_of(survey.statements, [](const Stmt* each) {
           const auto* lambda = dyn_cast<LambdaExpr>(each);
           return lambda == nullptr || lambda->getCaptureDefault() == LCD_ByRef;
         });
}

// Whether every configuration that compiles `to` also compiles `from`.
bool IsAlwaysBefore(const Span& from, const Span& to, const Survey& survey) {
  return !from.file.empty() && from.file == to.file &&
         llvm::all_of(survey.unit.TextOf(from.file).Branches(),
                      [&](const Branch& branch) {
                        return !branch.content.Contains(from.range) ||
                               branch.content.Contains(to.range);
                      });
}

std::optional<Edit> Introduce(const VarDecl& owner, const Span& site,
                              Survey* survey) {
  const FunctionDecl* function = survey->OutermostFunction();
  const auto* body = dyn_cast_or_null<CompoundStmt>(function->getBody());
  if (body == nullptr || !llvm::is_contained(function->parameters(), &owner) ||
      body->getLBracLoc().isMacroID())
    return std::nullopt;
  const Span brace = SpelledToken(body->getLBracLoc(), &survey->unit);
  // It would be unused in a configuration without the site.
  if (!IsAlwaysBefore(site, brace, *survey)) return std::nullopt;
  const SourceText& text = survey->unit.TextOf(brace.file);
  bool is_taken = llvm::any_of(
      text.Tokens(survey->unit.ExpandedSpan(function->getSourceRange()).range),
      [&](const Token& token) { return text.Text(token) == kIntroducedName; });
  ForEachStatement(body, [&is_taken](const Stmt& statement) {
    const auto* reference = dyn_cast<DeclRefExpr>(&statement);
    is_taken |= reference != nullptr &&
                reference->getDecl()->getNameAsString() == kIntroducedName;
  });
  const Range line = text.Lines(brace.range);
  const Range first = text.TokenAfter(brace.range.end);
  const llvm::StringRef rest =
      llvm::StringRef(text.Text(Range{brace.range.end, line.end})).trim();
  if (is_taken || !(rest.empty() || rest.starts_with("//")))
    return std::nullopt;
  const std::string indentation = text.Indentation(
      survey->unit.ExpandedSpan(body->body_front()->getBeginLoc()).range.begin);
  return Edit{
      {line.end, line.end},
      (text.Text(first) == "#" ? indentation : text.Indentation(first.begin)) +
          "const phi::DeviceContext& " + kIntroducedName + " = " +
          owner.getNameAsString() + ".device_context();\n",
      {},
      {IncludeMark(header::kDeviceContext)}};
}

}  // namespace

std::optional<ContextAtHand> FindContextOf(const VarDecl& owner,
                                           SourceLocation at, Survey* survey) {
  if (!SeesOuterNames(at, *survey) || survey->OutermostFunction() == nullptr)
    return std::nullopt;
  const Span site = SpelledToken(at, &survey->unit);
  std::set<std::string> hidden;
  for (const VarDecl* variable : VisibleVariables(*survey)) {
    const std::string name = variable->getNameAsString();
    if (hidden.insert(name).second && GivesContextOf(*variable, owner) &&
        variable->getLocation().isFileID() &&
        IsAlwaysBefore(SpelledToken(variable->getLocation(), &survey->unit),
                       site, *survey)) {
      return ContextAtHand{
          name, PatternOf(*survey->OutermostFunction()).isTemplated()};
    }
  }
  if (std::optional<Edit> introduction = Introduce(owner, site, survey))
    return ContextAtHand{kIntroducedName, false, std::move(introduction)};
  if (isa<ParmVarDecl>(owner) && hidden.count(owner.getNameAsString()) > 0)
    return std::nullopt;
  return ContextAtHand{owner.getNameAsString() +
                       (owner.getType()->isPointerType() ? "->" : ".") +
                       "device_context()"};
}

std::optional<ContextAtHand> FindAnyContext(SourceLocation at, Survey* survey) {
  const FunctionDecl* function = survey->OutermostFunction();
  if (function == nullptr || !SeesOuterNames(at, *survey)) return std::nullopt;
  const std::vector<const VarDecl*> locals = VisibleVariables(*survey);
  for (const VarDecl* variable : llvm::concat<const VarDecl* const>(
           std::vector<const VarDecl*>(function->param_begin(),
                                       function->param_end()),
           locals)) {
    if (variable->getIdentifier() == nullptr ||
        !variable->getType()->isReferenceType())
      continue;
    if (IsClass(variable->getType(), "framework::ExecutionContext"))
      return FindContextOf(*variable, at, survey);
    const auto nearest = llvm::find_if(locals, [variable](const VarDecl* each) {
      return each->getDeclName() == variable->getDeclName();
    });
    if (DerivesFromEither(variable->getType(), "platform::DeviceContext") &&
        (nearest == locals.end() || *nearest == variable)) {
      return ContextAtHand{variable->getNameAsString(),
                           PatternOf(*function).isTemplated()};
    }
  }
  return std::nullopt;
}

}  // namespace fluid2phi
