#include "syntax/device_contexts.h"

#include "api/headers.h"
#include "syntax/edit_builder.h"
#include "syntax/invocation.h"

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
  return call && StringRef(call->name).ends_with("device_context") &&
         NamedVariable(call->object) == &owner;
}

// The variables that are in scope, innermost first.
std::vector<const VarDecl*> VisibleVariables(const Cursor& cursor) {
  std::vector<const VarDecl*> visible;
  const auto add = [&visible](const Stmt* statement) {
    const auto* declarations = dyn_cast_or_null<DeclStmt>(statement);
    if (declarations == nullptr) return;
    for (const Decl* each : declarations->decls()) {
      if (const auto* variable = dyn_cast<VarDecl>(each))
        visible.push_back(variable);
    }
  };
  for (size_t inner = cursor.statements.size() - 1; inner > 0; --inner) {
    for (const Stmt* sibling : cursor.statements[inner - 1]->children()) {
      if (sibling == cursor.statements[inner]) break;
      add(sibling);
    }
  }
  return visible;
}

// A macro's definition may be expanded where other names are in scope, and a
// lambda would have to capture them.
bool SeesOuterNames(SourceLocation at, const Cursor& cursor) {
  const SourceManager& sources = cursor.unit.sources();
  while (sources.isMacroArgExpansion(at))
    at = sources.getImmediateSpellingLoc(at);
  return at.isFileID() && llvm::all_of(cursor.statements, [](const Stmt* each) {
           const auto* lambda = dyn_cast<LambdaExpr>(each);
           return lambda == nullptr || lambda->getCaptureDefault() == LCD_ByRef;
         });
}

// Whether every configuration that compiles `to` also compiles `from`.
bool IsAlwaysBefore(const Span& from, const Span& to, const Cursor& cursor) {
  return !from.file.empty() && from.file == to.file &&
         llvm::all_of(cursor.unit.TextOf(from.file).Branches(),
                      [&](const Branch& branch) {
                        return !branch.content.Contains(from.range) ||
                               branch.content.Contains(to.range);
                      });
}

std::optional<Edit> Introduce(const VarDecl& owner, const Span& site,
                              Cursor* cursor) {
  const FunctionDecl* function = cursor->OutermostFunction();
  const auto* body = dyn_cast_or_null<CompoundStmt>(function->getBody());
  if (body == nullptr || !llvm::is_contained(function->parameters(), &owner) ||
      body->getLBracLoc().isMacroID())
    return std::nullopt;
  const Span brace = SpelledToken(body->getLBracLoc(), &cursor->unit);
  // It would be unused in a configuration without the site.
  if (!IsAlwaysBefore(site, brace, *cursor)) return std::nullopt;
  const SourceText& text = cursor->unit.TextOf(brace.file);
  bool is_taken = llvm::any_of(
      text.Tokens(cursor->unit.ExpandedSpan(function->getSourceRange()).range),
      [&](const Token& token) { return text.Text(token) == kIntroducedName; });
  for (const auto* reference : AllIn<DeclRefExpr>(body))
    is_taken |= reference->getDecl()->getNameAsString() == kIntroducedName;
  const Range line = text.Lines(brace.range);
  const Range first = text.TokenAfter(brace.range.end);
  const StringRef rest =
      StringRef(text.Text(Range{brace.range.end, line.end})).trim();
  if (is_taken || !(rest.empty() || rest.starts_with("//")))
    return std::nullopt;
  const std::string indentation = text.Indentation(
      cursor->unit.ExpandedSpan(body->body_front()->getBeginLoc()).range.begin);
  return Edit{
      {line.end, line.end},
      (text.Text(first) == "#" ? indentation : text.Indentation(first.begin)) +
          "const phi::DeviceContext& " + kIntroducedName + " = " +
          owner.getNameAsString() + ".device_context();\n",
      {},
      {NeedsInclude{header::kDeviceContext}}};
}

const ContextAtHand kPortedContext{"dev_ctx", /*may_be_dependent=*/true};

// Finds the device context of the ExecutionContext `owner`.
std::optional<ContextAtHand> FindContextOf(const VarDecl& owner,
                                           SourceLocation at, Cursor* cursor) {
  if (!SeesOuterNames(at, *cursor) || cursor->OutermostFunction() == nullptr)
    return std::nullopt;
  const Span site = SpelledToken(at, &cursor->unit);
  std::set<std::string> hidden;
  for (const VarDecl* variable : VisibleVariables(*cursor)) {
    const std::string name = variable->getNameAsString();
    if (hidden.insert(name).second && GivesContextOf(*variable, owner) &&
        variable->getLocation().isFileID() &&
        IsAlwaysBefore(SpelledToken(variable->getLocation(), &cursor->unit),
                       site, *cursor)) {
      return ContextAtHand{
          name, PatternOf(*cursor->OutermostFunction()).isTemplated()};
    }
  }
  if (std::optional<Edit> introduction = Introduce(owner, site, cursor))
    return ContextAtHand{kIntroducedName, false, std::move(introduction)};
  if (isa<ParmVarDecl>(owner) && hidden.count(owner.getNameAsString()) > 0)
    return std::nullopt;
  return ContextAtHand{owner.getNameAsString() +
                       (owner.getType()->isPointerType() ? "->" : ".") +
                       "device_context()"};
}

}  // namespace

std::optional<ContextAtHand> FindAnyContext(SourceLocation at, Cursor* cursor) {
  const FunctionDecl* function = cursor->OutermostFunction();
  if (function == nullptr || !SeesOuterNames(at, *cursor)) return std::nullopt;
  const std::vector<const VarDecl*> locals = VisibleVariables(*cursor);
  for (const VarDecl* variable : llvm::concat<const VarDecl* const>(
           std::vector<const VarDecl*>(function->param_begin(),
                                       function->param_end()),
           locals)) {
    if (variable->getIdentifier() == nullptr ||
        !variable->getType()->isReferenceType())
      continue;
    if (IsClass(variable->getType(), "framework::ExecutionContext"))
      return cursor->is_porting ? kPortedContext
                                : FindContextOf(*variable, at, cursor);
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

std::optional<ContextAtHand> FindContextOnPlace(
    const Expr* place, SourceLocation at, Cursor* cursor,
    llvm::function_ref<std::string(SourceRange)> hole) {
  const std::optional<Call> getter = AsCall(place);
  if (!getter || getter->name != "GetPlace" || getter->object == nullptr)
    return std::nullopt;
  const VarDecl* owner = NamedVariable(getter->object);
  if (IsClass(getter->object->getType(), "framework::ExecutionContext")) {
    if (cursor->is_porting)
      return IsFollowedContext(getter->object) ? std::optional(kPortedContext)
                                               : std::nullopt;
    if (auto context =
            owner != nullptr ? FindContextOf(*owner, at, cursor) : std::nullopt)
      return context;
    if (!hole) return std::nullopt;
    return ContextAtHand{hole(getter->ObjectRange()) + getter->access() +
                         "device_context()"};
  }
  if (!hole ||
      !DerivesFromEither(getter->object->getType(), "platform::DeviceContext"))
    return std::nullopt;
  const FunctionDecl* function = cursor->OutermostFunction();
  return ContextAtHand{
      hole(getter->ObjectRange()),
      cursor->is_porting ||
          (function != nullptr && PatternOf(*function).isTemplated()),
      std::nullopt, getter->arrow};
}

}  // namespace fluid2phi
