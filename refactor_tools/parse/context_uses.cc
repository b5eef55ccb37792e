// Finds every use of a function's context, as sites for the planner to spell.
#include "facts/api_table.h"
#include "facts/diagnostic_ids.h"
#include "parse/context_values.h"
#include "parse/passes.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Kind = Site::Kind;
using Step = ContextValue::Step;

// As helpers in operator trees name the parameter.
bool NamesDeviceContext(const NamedDecl& parameter) {
  const llvm::StringRef name = parameter.getName();
  return isa<TemplateTypeParmDecl>(parameter) &&
         (name.ends_with("Context") || name.ends_with("Ctx") ||
          name == "Place");
}

// From the declaration alone, since all declarations of a function must agree.
std::string ContextTypeOf(const FunctionDecl& function) {
  std::vector<const TemplateParameterList*> lists = {
      function.getDescribedTemplateParams()};
  for (unsigned i = 0; i < function.getNumTemplateParameterLists(); ++i)
    lists.push_back(function.getTemplateParameterList(i));
  std::vector<TemplateArgument> arguments;
  if (const auto* list = function.getTemplateSpecializationArgs())
    arguments = list->asArray().vec();
  if (const auto* record = dyn_cast<CXXRecordDecl>(function.getDeclContext())) {
    lists.push_back(record->getDescribedTemplateParams());
    if (const auto* special =
            dyn_cast<ClassTemplateSpecializationDecl>(record)) {
      llvm::append_range(arguments, special->getTemplateArgs().asArray());
    }
  }
  for (const TemplateParameterList* list : lists) {
    if (list == nullptr) continue;
    const auto* found = llvm::find_if(
        *list, [](const NamedDecl* each) { return NamesDeviceContext(*each); });
    if (found != list->end()) return (*found)->getNameAsString();
  }
  for (const TemplateArgument& argument : arguments) {
    if (argument.getKind() != TemplateArgument::Type) continue;
    if (IsEitherClass(argument.getAsType(), "platform::CPUDeviceContext"))
      return "phi::CPUContext";
    if (IsEitherClass(argument.getAsType(), "platform::CUDADeviceContext"))
      return "phi::GPUContext";
  }
  return "phi::DeviceContext";
}

bool IsStatementSite(Kind kind) {
  return kind == Kind::kSetDims || kind == Kind::kSetListDims ||
         kind == Kind::kShareDims || kind == Kind::kShareLoD;
}

// One walk over one version of the function. Where an alias turns out not to be
// replaceable, it joins the kept ones and the walk must be repeated.
class Walk {
 public:
  Walk(const FunctionDecl& version, const std::string& file,
       ContextFunction* facts, Unit* unit)
      : version_(version),
        file_(file),
        text_(unit->TextOf(file)),
        facts_(*facts),
        unit_(*unit),
        values_(version, facts->kept_aliases, unit) {}

  void Run() { Visit(version_.getBody()); }

 private:
  void Visit(const Stmt* statement) {
    if (statement == nullptr) return;
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
      for (const Stmt* child : block->body()) VisitInBlock(*child);
    } else if (const auto* lambda = dyn_cast<LambdaExpr>(statement)) {
      VisitLambda(*lambda);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      VisitDeclarations(*declarations);
    } else if (const auto* expression = dyn_cast<Expr>(statement);
               expression == nullptr || !Record(*expression)) {
      const CXXRecordDecl* type =
          expression != nullptr && !expression->getType().isNull()
              ? expression->getType()->getAsCXXRecordDecl()
              : nullptr;
      const bool is_message =
          type != nullptr && type->getName() == "ErrorSummary";
      const bool outer = std::exchange(in_message_, in_message_ || is_message);
      for (const Stmt* child : statement->children()) Visit(child);
      in_message_ = outer;
    }
  }

  void VisitInBlock(const Stmt& statement) {
    const Span macro = statement.getBeginLoc().isMacroID()
                           ? unit_.ExpandedSpan(statement.getSourceRange())
                           : Span();
    const llvm::StringRef name =
        macro.file == file_ ? text_.Text(text_.TokenAfter(macro.range.begin))
                            : "";
    const bool opens_check =
        !in_check_ &&
        (name.starts_with("PADDLE_ENFORCE") || name == "OP_INOUT_CHECK");
    if (opens_check) {
      RecordPresenceCheck(statement, name, macro.range);
      in_check_ = true;
    }
    Visit(&statement);
    if (opens_check) in_check_ = false;
  }

  void RecordPresenceCheck(const Stmt& statement, llvm::StringRef macro,
                           Range range) {
    const std::vector<Range> arguments =
        text_.Arguments(text_.TokenAfter(range.begin).end, &range.end);
    if (arguments.empty()) return;
    Range condition = arguments[0];
    if (macro == "PADDLE_ENFORCE_EQ" || macro == "PADDLE_ENFORCE_NE") {
      const std::string_view constant =
          macro.ends_with("EQ") ? "true" : "nullptr";
      if (text_.Text(arguments[0]) == constant) condition = arguments[1];
      if (text_.Text(arguments[0]) != constant &&
          text_.Text(arguments[1]) != constant)
        return;
    } else if (macro != "PADDLE_ENFORCE" &&
               macro != "PADDLE_ENFORCE_NOT_NULL" &&
               macro != "OP_INOUT_CHECK") {
      return;
    }
    ForEachStatement(&statement, [&](const Stmt& inner) {
      const auto* expression = dyn_cast<Expr>(&inner);
      if (expression == nullptr ||
          !(RangeOf(expression->getSourceRange()) == condition))
        return;
      const std::optional<ContextValue> value = values_.Of(expression);
      if (!value || !(value->Is(Kind::kPresent) || value->Is(Kind::kPointer) ||
                      value->step == Step::kVariable))
        return;
      Site site{text_.WithSemicolon(range), Kind::kPresenceCheck,
                value->site.argument};
      site.unconditional = Parent(statement) == version_.getBody();
      facts_.sites.insert(site);
    });
  }

  void VisitLambda(const LambdaExpr& lambda) {
    auto initial = lambda.capture_init_begin();
    for (const LambdaCapture& capture : lambda.captures()) {
      const Expr* value = *initial++;
      const auto* variable = capture.capturesVariable()
                                 ? dyn_cast<VarDecl>(capture.getCapturedVar())
                                 : nullptr;
      if (variable == nullptr ||
          (capture.isImplicit() && capture.getCaptureKind() == LCK_ByRef))
        continue;
      if (variable->isInitCapture()) {
        Keep(*variable);
        Visit(value);
      } else {
        Escape(*variable, capture.getLocation(),
               "a lambda captures the context by name or by copy");
      }
    }
    Visit(lambda.getBody());
  }

  void VisitDeclarations(const DeclStmt& statement) {
    for (const Decl* declaration : statement.decls()) {
      const auto* variable = dyn_cast<VarDecl>(declaration);
      if (variable == nullptr) continue;
      if (const std::optional<ContextValue> value =
              values_.OfAlias(*variable)) {
        const Range range = RangeOf(statement.getSourceRange());
        if (statement.isSingleDecl() &&
            isa_and_nonnull<CompoundStmt>(Parent(statement)) &&
            !range.empty() && !IsNamedInDecltype(variable->getName())) {
          facts_.sites.insert({range,
                               Kind::kAliasDeclaration,
                               value->site.argument,
                               {},
                               variable->getNameAsString()});
          continue;
        }
      }
      if (variable->hasLocalStorage() && variable->hasInit()) Keep(*variable);
      Visit(variable->getInit());
    }
  }

  // A statement's children do not reach into types.
  bool IsNamedInDecltype(std::string_view name) const {
    for (const Token& token : text_.Tokens(facts_.body)) {
      if (text_.Text(token) != "decltype") continue;
      Range operand = token.range;
      text_.Arguments(token.range.end, &operand.end);
      const auto names = text_.FreeIdentifiers(operand);
      if (llvm::any_of(names,
                       [&](Range each) { return text_.Text(each) == name; }))
        return true;
    }
    return false;
  }

  // Returns whether the expression is dealt with, its children included.
  bool Record(const Expr& expression) {
    if (const auto* cast = dyn_cast<ImplicitCastExpr>(&expression)) {
      const std::optional<ContextValue> value =
          cast->getCastKind() == CK_PointerToBoolean ? values_.Of(cast)
                                                     : std::nullopt;
      return value &&
             (value->Is(Kind::kPointer) || value->step == Step::kVariable) &&
             Add(Strip(cast)->getSourceRange(),
                 {{}, Kind::kPresent, value->site.argument});
    }
    if (const auto* access = dyn_cast<MemberExpr>(&expression))
      return RecordArrow(*access);
    if (const auto* access = dyn_cast<UnresolvedMemberExpr>(&expression))
      return !access->isImplicitAccess() && RecordArrow(*access);
    if (Strip(&expression) != &expression) return false;

    std::optional<ContextValue> value = values_.Of(&expression);
    if (value && value->step == Step::kName && in_message_) {
      value = ContextValue{
          Step::kNone, {{}, Kind::kString, {}, {}, value->site.argument.name}};
    }
    if (value && value->step == Step::kVariable && in_check_ &&
        IsOnlyTestedForNull(expression))
      value->step = Step::kNone;
    if (value && value->step == Step::kContext && RecordCall(expression))
      return true;
    if (value && value->step == Step::kNone && RecordValue(expression, *value))
      return true;
    if (const VarDecl* variable = NamedVariable(&expression)) {
      if (expression.getBeginLoc().isMacroID() &&
          RangeOf(expression.getSourceRange()).empty()) {
        facts_.reserved_names.insert(variable->getNameAsString());
      }
      EscapeAt(*variable, expression);
    }
    return false;
  }

  // As the operand of PADDLE_ENFORCE_NOT_NULL, whose comparison is not in the
  // file.
  bool IsOnlyTestedForNull(const Expr& expression) const {
    const auto* comparison =
        dyn_cast_or_null<BinaryOperator>(Parent(expression));
    return comparison != nullptr && comparison->isEqualityOp() &&
           isa<CXXNullPtrLiteralExpr>(Strip(comparison->getRHS()));
  }

  template <typename Access>
  bool RecordArrow(const Access& access) {
    const std::optional<ContextValue> value =
        access.isArrow() ? values_.Of(access.getBase()) : std::nullopt;
    if (!value || !value->Is(Kind::kPointer) ||
        value->site.argument.kind != Argument::Kind::kInput)
      return false;
    // From the text, because an instantiation does not keep the arrow's
    // location.
    const Range pointer = RangeOf(access.getBase()->getSourceRange());
    const Range arrow = text_.TokenAfter(pointer.end);
    if (pointer.empty() || text_.Text(arrow) != "->") return false;
    facts_.sites.insert(
        {{pointer.begin, arrow.end}, Kind::kArrow, value->site.argument});
    return true;
  }

  bool RecordValue(const Expr& expression, const ContextValue& value) {
    Site site = value.site;
    for (const Expr* kept : value.kept)
      site.holes.push_back(RangeOf(kept->getSourceRange()));
    if (value.context_type) {
      const Range written = RangeOf(value.context_type->getSourceRange());
      const bool is_concrete =
          !isa<SubstTemplateTypeParmType, TemplateTypeParmType>(
              value.context_type->getArgument().getAsType());
      const bool matches =
          text_.Text(written) == facts_.context_type ||
          (is_concrete &&
           llvm::StringRef(facts_.context_type).ends_with("PUContext"));
      if (!matches) site.holes.push_back(written);
    }
    if (llvm::any_of(site.holes, [](Range hole) { return hole.empty(); }))
      return false;
    if (IsStatementSite(site.kind))
      site.in_block = isa_and_nonnull<CompoundStmt>(Parent(expression));
    if (!Add(expression.getSourceRange(), site)) return false;
    for (const Expr* kept : value.kept) Visit(kept);
    return true;
  }

  bool RecordCall(const Expr& context) {
    const std::optional<Call> call = AsCall(Parent(context));
    if (!call) return false;
    const FunctionDecl* callee = call->expression->getDirectCallee();
    if (const auto* overloads = dyn_cast<OverloadExpr>(
            call->expression->getCallee()->IgnoreParenImpCasts())) {
      for (const NamedDecl* candidate : overloads->decls()) {
        const FunctionDecl* function =
            candidate->getUnderlyingDecl()->getAsFunction();
        if (function != nullptr && ContextParameter(*function) != nullptr)
          callee = function;
      }
    }
    const ParmVarDecl* parameter =
        callee != nullptr ? ContextParameter(*callee) : nullptr;
    if (parameter == nullptr || unit_.OriginOf(*callee) != Origin::kUser)
      return false;
    const size_t position = parameter->getFunctionScopeIndex();
    return position < call->arguments.size() &&
           Strip(call->arguments[position]) == &context &&
           Add(context.getSourceRange(),
               {{}, Kind::kCall, {}, {}, FunctionKey(*callee)});
  }

  bool Add(SourceRange tokens, Site site) {
    site.range = RangeOf(tokens);
    site.in_check = in_check_;
    if (!site.range.empty()) facts_.sites.insert(site);
    return !site.range.empty();
  }

  void EscapeAt(const VarDecl& variable, const Expr& use) {
    const auto* access = dyn_cast_or_null<Expr>(Parent(use));
    const std::optional<Call> call =
        access != nullptr ? AsCall(Parent(*access)) : std::nullopt;
    if (RangeOf(use.getSourceRange()).empty()) {
      Escape(variable, use.getBeginLoc(),
             "a macro's definition uses the context", id::kInMacro);
    } else if (!call || Strip(call->object) != &use) {
      Escape(
          variable, use.getBeginLoc(),
          "the context is stored, or passed where its uses cannot be followed");
    } else if (!call->arguments.empty() && IsStringType(call->arguments[0]) &&
               !values_.constants().String(call->arguments[0])) {
      Escape(variable, use.getBeginLoc(),
             "the name given to " + call->name + " is only known at run time",
             id::kComputedName);
    } else if (llvm::StringRef(call->name).contains("Var") ||
               llvm::StringRef(call->name).ends_with("put")) {
      Escape(
          variable, use.getBeginLoc(),
          "what " + call->name + " gives is not used as a dense tensor alone",
          id::kVariableType);
    } else {
      Escape(variable, use.getBeginLoc(),
             "there is no rule for this use of " + call->name);
    }
  }

  bool IsStringType(const Expr* expression) const {
    return AttributeTypeName(expression->getType(), unit_.ast()) ==
           "std::string";
  }

  // The use stays as it is written: fine for an alias, fatal for the context.
  void Escape(const VarDecl& variable, SourceLocation at,
              const std::string& message, const char* id = id::kContextUse) {
    if (&variable == ContextParameter(version_)) {
      facts_.problems.insert(
          {unit_.sources().getFileOffset(unit_.sources().getFileLoc(at)),
           Mark::Kind::kProblem, id, message});
    } else if (values_.OfAlias(variable)) {
      Keep(variable);
    }
  }

  void Keep(const VarDecl& variable) {
    if (variable.getLocation().isFileID())
      facts_.kept_aliases.insert(
          unit_.sources().getFileOffset(variable.getLocation()));
  }

  // Empty where a macro's definition has a part in it.
  Range RangeOf(SourceRange tokens) const {
    const std::optional<Span> span = unit_.PlainSpan(tokens);
    return span && span->file == file_ ? span->range : Range();
  }

  const Stmt* Parent(const Stmt& statement) const {
    const Stmt* parent = values_.constants().parents().getParent(&statement);
    while (isa_and_nonnull<ImplicitCastExpr, ParenExpr, FullExpr,
                           MaterializeTemporaryExpr>(parent)) {
      parent = values_.constants().parents().getParent(parent);
    }
    return parent;
  }

  const FunctionDecl& version_;
  const std::string& file_;
  const SourceText& text_;
  ContextFunction& facts_;
  Unit& unit_;
  ContextValues values_;
  bool in_check_ = false;
  bool in_message_ = false;
};

}  // namespace

void CollectContextUses(const std::vector<const FunctionDecl*>& versions,
                        Unit* unit) {
  const FunctionDecl& written = *versions.front();
  const ParmVarDecl& context = *ContextParameter(written);
  const std::optional<Span> parameter =
      unit->PlainSpan(context.getSourceRange());
  if (!parameter) return;
  ContextFunction facts{
      FunctionKey(*versions.back()),
      IsClass(context.getType(), "framework::InferShapeContext"),
      parameter->range,
      unit->ExpandedSpan(written.getSourceRange()).range,
      {},
      ContextTypeOf(written)};
  if (written.doesThisDeclarationHaveABody()) {
    facts.body = unit->ExpandedSpan(written.getBody()->getSourceRange()).range;
    // Only an instantiation shows what dependent code does with a variable.
    const auto telling =
        llvm::ArrayRef(versions).drop_front(versions.size() > 1 ? 1 : 0);
    for (size_t kept = SIZE_MAX;
         std::exchange(kept, facts.kept_aliases.size()) !=
         facts.kept_aliases.size();) {
      facts.sites.clear();
      facts.problems.clear();
      for (const FunctionDecl* version : telling)
        Walk(*version, parameter->file, &facts, unit).Run();
    }
  }
  facts.uninstantiated = versions.back()->isTemplated();
  facts.overloaded = llvm::any_of(
      written.getDeclContext()->lookup(written.getDeclName()),
      [](const NamedDecl* other) {
        const FunctionDecl* function =
            other->getUnderlyingDecl()->getAsFunction();
        return function != nullptr && ContextParameter(*function) == nullptr;
      });
  unit->facts().files[parameter->file].functions[parameter->range.begin] =
      std::move(facts);
}

}  // namespace fluid2phi
