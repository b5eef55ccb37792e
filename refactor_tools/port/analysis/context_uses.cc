// Finds every use of a function's context, as sites for the planner to spell.
#include "api/headers.h"
#include "port/analysis/context_pointers.h"
#include "port/analysis/context_values.h"
#include "port/analysis/lod_levels.h"
#include "port/analysis/messages.h"
#include "port/analysis/passes.h"
#include "port/analysis/reshaping_rules.h"
#include "port/analysis/slot_checks.h"
#include "port/analysis/value_choices.h"
#include "port/analysis/variable_rules.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Kind = Site::Kind;
using Step = ContextValue::Step;

// Some kernels are given a place where their template asks for a context.
bool IsInstantiatedOnPlace(const FunctionDecl& version) {
  std::vector<TemplateArgument> arguments;
  if (const auto* list = version.getTemplateSpecializationArgs())
    arguments = list->asArray().vec();
  if (const auto* record =
          dyn_cast<ClassTemplateSpecializationDecl>(version.getDeclContext()))
    llvm::append_range(arguments, record->getTemplateArgs().asArray());
  const auto has = [&arguments](const char* name) {
    return llvm::any_of(arguments, [name](const TemplateArgument& each) {
      return each.getKind() == TemplateArgument::Type &&
             DerivesFromEither(each.getAsType(), name);
    });
  };
  return (has("platform::CPUPlace") || has("platform::CUDAPlace")) &&
         !has("platform::DeviceContext");
}

// For a use of the context that has no site. `outer` is the call of one of its
// methods, if it is that.
Refusal WhyNotPorted(const Expr& use, const Stmt* outer,
                     const Constants& constants, const ASTContext& ast) {
  const std::optional<Call> call = AsCall(outer);
  if (!call || Strip(call->object) != &use)
    return {
        Diag::kContextUse,
        "the context is stored, or passed where its uses cannot be followed"};
  if (!call->arguments.empty() &&
      AttributeTypeOf(call->arguments[0]->getType(), ast)
          .Is(AttributeType::Element::kString) &&
      !constants.String(call->arguments[0]))
    return {Diag::kComputedName,
            "the name given to " + call->name + " is only known at run time"};
  if (StringRef(call->name).contains("Var") ||
      StringRef(call->name).ends_with("put"))
    return {Diag::kVariableType,
            "what " + call->name +
                " gives is neither a dense tensor nor SelectedRows"};
  return {Diag::kContextUse, "there is no rule for this use of " + call->name};
}

// Null if the class has none. All such constructors get the same parameters.
const FunctionDecl* ConstructorWithContext(QualType type) {
  const CXXRecordDecl* record =
      type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  if (record == nullptr) return nullptr;
  const auto found =
      llvm::find_if(record->ctors(), [](const CXXConstructorDecl* each) {
        return ContextParameter(*each) != nullptr;
      });
  return found == record->ctor_end() ? nullptr : *found;
}

// Finds the context's uses in one version of a function. If an alias turns out
// not to be replaceable, it is added to the kept ones and the search is run
// again.
class SiteFinder {
 public:
  SiteFinder(const FunctionDecl& version, const std::string& file,
             ContextFunction* facts, Unit* unit)
      : version_(version),
        file_(file),
        text_(unit->TextOf(file)),
        facts_(*facts),
        unit_(*unit),
        values_(version, facts->kept_aliases, unit) {}

  void Run() {
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&version_)) {
      for (const CXXCtorInitializer* each : constructor->inits()) {
        if (each->isWritten()) VisitInitialiser(*each);
      }
    }
    Visit(version_.getBody());
  }

 private:
  void VisitInitialiser(const CXXCtorInitializer& initialiser) {
    const FieldDecl* member = initialiser.getMember();
    const Expr* given = initialiser.getInit();
    if (const auto* list = dyn_cast<ParenListExpr>(given);
        list != nullptr && list->getNumExprs() == 1)
      given = list->getExpr(0);
    if (const auto* list = dyn_cast<InitListExpr>(given);
        list != nullptr && list->getNumInits() == 1)
      given = list->getInit(0);
    const std::optional<ContextValue> value = values_.Of(given);
    // From the text, because an instantiation does not keep the closing
    // bracket.
    const Range name = RangeOf(initialiser.getMemberLocation());
    const Range operand = RangeOf(given->getSourceRange());
    if (value && member != nullptr && member == StoredContext(version_) &&
        !name.empty() && !operand.empty() &&
        Add(member->getSourceRange(), {{}, Kind::kStoredContext})) {
      facts_.sites.insert(
          {{name.begin, text_.TokenAfter(operand.end).end}, Kind::kStoring});
      return;
    }
    if (value && member != nullptr && member->getType()->isReferenceType() &&
        (value->Is(Kind::kAttribute) || value->Is(Kind::kList)))
      Escape(*values_.context(), given->getBeginLoc(),
             {Diag::kContextUse,
              "a member refers to a value that a port passes by copy; make it "
              "a copy too"});
    Visit(initialiser.getInit());
  }

  void Visit(const Stmt* statement) {
    if (statement == nullptr || settled_.contains(statement) ||
        RecordBranch(*statement))
      return;
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
      for (const Stmt* child : block->body()) VisitInBlock(*child);
    } else if (const auto* lambda = dyn_cast<LambdaExpr>(statement)) {
      VisitLambda(*lambda);
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      VisitDeclarations(*declarations);
    } else if (const auto* expression = dyn_cast<Expr>(statement);
               expression == nullptr || !Record(*expression)) {
      const bool outer =
          std::exchange(in_message_, in_message_ || IsErrorMessage(*statement));
      for (const Stmt* child : statement->children()) Visit(child);
      in_message_ = outer;
    }
  }

  void VisitInBlock(const Stmt& statement) {
    const Span macro = unit_.ExpandedSpan(statement.getSourceRange());
    const StringRef name = macro.file == file_ ? unit_.MacroOf(statement) : "";
    if (facts_.infers_shape && levels_.IsAllOf(statement)) {
      Site site{text_.WithSemicolon(macro.range), Kind::kLodLevel};
      site.checks_level = LodLevelCode::HasCheck(statement);
      site.after_runtime_test = AsksIsRuntimeBy(statement);
      facts_.sites.insert(site);
      return;
    }
    const bool opens_check =
        !in_check_ &&
        (name.starts_with("PADDLE_ENFORCE") || name == "OP_INOUT_CHECK");
    if (opens_check) {
      const SlotCheck check(statement, macro, values_, &unit_);
      for (Site site : check.PresenceSites()) {
        site.unconditional = Parent(statement) == version_.getBody();
        facts_.sites.insert(site);
      }
      if (const std::optional<Site> site = facts_.infers_shape
                                               ? check.SameTensorSite(&settled_)
                                               : std::nullopt)
        facts_.sites.insert(*site);
      in_check_ = true;
    }
    const bool outer =
        std::exchange(in_message_, in_message_ || IsLogMacro(name));
    Visit(&statement);
    in_message_ = outer;
    if (opens_check) in_check_ = false;
  }

  // Whether the function calls IsRuntime before the statement ends.
  bool AsksIsRuntimeBy(const Stmt& statement) const {
    return ContainsStatement(version_.getBody(), [&](const Stmt& each) {
      const std::optional<Call> call = AsCall(&each);
      return call && call->name == "IsRuntime" &&
             !unit_.IsBefore(statement.getEndLoc(), each.getBeginLoc());
    });
  }

  // The arm that is not taken is not looked at.
  bool RecordBranch(const Stmt& statement) {
    const auto* plain = dyn_cast<IfStmt>(&statement);
    const auto* choice = dyn_cast<ConditionalOperator>(&statement);
    if (choice == nullptr && (plain == nullptr || plain->getInit() != nullptr))
      return false;
    const std::optional<bool> truth = values_.TruthOf(
        plain != nullptr ? plain->getCond() : choice->getCond());
    if (!truth) return false;
    const Stmt* taken =
        plain != nullptr
            ? (*truth ? plain->getThen() : plain->getElse())
            : (*truth ? choice->getTrueExpr() : choice->getFalseExpr());
    const auto whole = [&](const Stmt& part) {
      const Range range = RangeOf(part.getSourceRange());
      return plain == nullptr || range.empty() ? range
                                               : text_.WithSemicolon(range);
    };
    Site site{whole(statement), Kind::kBranch};
    site.arrays = true;
    site.in_block = isa_and_nonnull<CompoundStmt>(Parent(statement));
    if (taken != nullptr) site.holes = {whole(*taken)};
    // The arm keeps the type that it had in common with the other.
    if (choice != nullptr &&
        !unit_.ast().hasSameUnqualifiedType(
            choice->getType(), Strip(cast<Expr>(taken))->getType()))
      return false;
    if (site.range.empty() || (taken != nullptr && site.holes[0].empty()))
      return false;
    facts_.sites.insert(site);
    Visit(taken);
    return true;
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
      } else if (variable != values_.context() ||
                 capture.getCaptureKind() != LCK_ByRef ||
                 !RecordCapture(lambda, capture)) {
        Escape(*variable, capture.getLocation(),
               {Diag::kContextUse,
                "a lambda captures the context by name or by copy"});
      }
    }
    Visit(lambda.getBody());
  }

  // In an InferShape only a lone capture is ported, which leaves [&].
  bool RecordCapture(const LambdaExpr& lambda, const LambdaCapture& capture) {
    return (!facts_.infers_shape || lambda.capture_size() == 1) &&
           Add(capture.getLocation(),
               {{}, facts_.infers_shape ? Kind::kDropped : Kind::kCapture});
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
      if (variable->getLocation().isMacroID())
        facts_.reserved_names.insert(variable->getNameAsString());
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
    const auto* member = dyn_cast<MemberExpr>(&expression);
    if (member != nullptr && RecordArrow(*member)) return true;
    if (const auto* access = dyn_cast<UnresolvedMemberExpr>(&expression))
      return !access->isImplicitAccess() && RecordArrow(*access);
    if (Strip(&expression) != &expression) return false;

    std::optional<ContextValue> value = values_.Of(&expression);
    if (value) FinishEarly(expression, &*value);
    if (value && value->step == Step::kContext) {
      if (RecordCall(expression) || RecordConstruction(expression) ||
          RecordAddress(expression))
        return true;
      if (member != nullptr) EscapeAt(*values_.context(), expression);
    }
    if (value && value->step == Step::kNone && RecordValue(expression, *value))
      return true;
    if (!value && facts_.infers_shape && RecordChosenSlot(expression))
      return true;
    if (const VarDecl* variable = NamedVariable(&expression)) {
      if (expression.getBeginLoc().isMacroID() &&
          RangeOf(expression.getSourceRange()).empty()) {
        facts_.reserved_names.insert(variable->getNameAsString());
      }
      if (levels_.Declares(*variable))
        Escape(*values_.context(), expression.getBeginLoc(),
               {Diag::kContextUse, "a shape depends on a LoD level"});
      EscapeAt(*variable, expression);
    }
    return false;
  }

  // Handles a value that the code uses as it is, such as a Variable, if a port
  // can.
  void FinishEarly(const Expr& expression, ContextValue* value) {
    Site& site = value->site;
    if (value->step == Step::kName &&
        (in_message_ ||
         IsArgumentForMessages(expression, values_.constants(), &unit_))) {
      site = {{}, Kind::kString, {}, {}, site.argument.name};
    } else if (value->step == Step::kLabelText && in_message_) {
      site = {{}, Kind::kOpType};
    } else if (value->step == Step::kVariable && in_check_ &&
               IsOnlyTestedForNull(expression)) {
      site.kind = Kind::kVariable;
    } else if (value->step == Step::kVariable ||
               value->step == Step::kVariableList) {
      site.kind = value->step == Step::kVariable ? Kind::kVariable
                                                 : Kind::kVariableList;
      if (!deals_with_rows_) deals_with_rows_ = DealsWithRows(version_, &unit_);
      site.rows = *deals_with_rows_;
    } else if (value->step == Step::kVarType) {
      site.kind = Kind::kKind;
    } else if (value->step == Step::kVarTypes &&
               NamedVariable(&expression) == nullptr) {
      site.kind = Kind::kKinds;
    } else {
      if (value->Is(Kind::kKind)) site.rows = !in_message_;
      return;
    }
    value->step = Step::kNone;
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
        value->site.argument.kind != Argument::Kind::kInput ||
        MakesObjectAnArgument(access.getMemberNameInfo().getAsString(),
                              access.getBase()->IgnoreImpCasts()->getType(),
                              *unit_.port_rules))
      return false;
    // From the text, because an instantiation does not keep the arrow's
    // location.
    const Range pointer = RangeOf(access.getBase()->getSourceRange());
    const Range arrow = text_.TokenAfter(pointer.end);
    if (pointer.empty() || text_.Text(arrow) != "->") return false;
    Site site{{pointer.begin, arrow.end}, Kind::kArrow, value->site.argument};
    site.rows = value->site.rows;
    facts_.sites.insert(site);
    return true;
  }

  bool RecordValue(const Expr& expression, const ContextValue& value) {
    Site site = value.site;
    if (RangeOf(expression.getSourceRange()).empty())
      return PortInMacro(expression, value) || RecordInMacro(expression, value);
    if (value.kept_type)
      site.holes.push_back(RangeOf(value.kept_type->getSourceRange()));
    for (const Expr* kept : value.kept)
      site.holes.push_back(RangeOf(kept->getSourceRange()));
    if (value.context_type) {
      const Range written = RangeOf(value.context_type->getSourceRange());
      const bool is_concrete =
          !isa<SubstTemplateTypeParmType, TemplateTypeParmType>(
              value.context_type->getArgument().getAsType());
      const bool matches =
          text_.Text(written) == facts_.context_type.spelling ||
          (is_concrete && llvm::is_contained({ContextType::Kind::kCpu,
                                              ContextType::Kind::kGpu},
                                             facts_.context_type.kind));
      if (!matches) site.holes.push_back(written);
    }
    if (llvm::any_of(site.holes, [](Range hole) { return hole.empty(); }))
      return false;
    if (site.kind == Kind::kLodLevel)
      site.after_runtime_test = AsksIsRuntimeBy(expression);
    if (site.is_shape_statement()) {
      const Stmt* parent = Parent(expression);
      site.in_block = isa_and_nonnull<CompoundStmt>(parent);
      site.in_expression = isa_and_nonnull<Expr, ReturnStmt>(parent);
    }
    if (!Add(expression.getSourceRange(), site)) return false;
    if (site.kind == Kind::kScratch)
      facts_.sites.insert({{facts_.body.begin + 1, facts_.body.begin + 1},
                           Kind::kScratchOwner});
    for (const auto& [name, type] : value.candidates)
      Add(expression.getSourceRange(), {{},
                                        Kind::kCandidate,
                                        {Argument::Kind::kAttribute, name},
                                        {},
                                        "",
                                        {},
                                        type});
    for (const Expr* kept : value.kept) Visit(kept);
    return true;
  }

  bool RecordChosenSlot(const Expr& expression) {
    auto choice = values_.OfChosenSlot(expression);
    if (!choice || RangeOf(expression.getSourceRange()).empty()) return false;
    const Range chooser = RangeOf(choice->chooser->getSourceRange());
    if (chooser.empty()) return false;
    for (auto& [name, value] : choice->values) {
      value.site.chooser = chooser;
      value.site.text = name;
      if (!RecordValue(expression, value)) return false;
    }
    Visit(choice->chooser);
    return true;
  }

  // A macro serves many functions, and only the device context has one name in
  // all.
  bool PortInMacro(const Expr& expression, const ContextValue& value) {
    const std::optional<Span> span =
        unit_.EditableSpan(expression.getSourceRange());
    if (!span || !(value.Is(Kind::kPlace) || value.Is(Kind::kDeviceContext)) ||
        NamedVariable(&expression) != nullptr)
      return false;
    const std::optional<Span> type =
        value.context_type
            ? unit_.EditableSpan(value.context_type->getSourceRange())
            : std::nullopt;
    if (value.Is(Kind::kPlace)) {
      unit_.AddEdit(*span, "dev_ctx.GetPlace()");
    } else if (!value.context_type ||
               (type && unit_.TextOf(type->file).Text(type->range) ==
                            facts_.context_type.spelling)) {
      unit_.AddEdit(*span, "dev_ctx");
    } else if (type && span->range.Contains(type->range)) {
      unit_.AddEdit(*span, "ContextAs<$0>(dev_ctx)", {type->range},
                    Including({header::kSupport}));
    } else {
      return false;
    }
    return true;
  }

  // The macro's text then depends on the function's parameters. Functions that
  // would each write it otherwise clash, and are refused.
  bool RecordInMacro(const Expr& expression, const ContextValue& value) {
    Site site = value.site;
    if (value.kept_type)
      site.holes = {RangeInMacro(value.kept_type->getSourceRange())};
    site.range = RangeInMacro(expression.getSourceRange());
    site.in_check = in_check_;
    if (site.range.empty() || !value.kept.empty() ||
        NamedVariable(&expression) != nullptr ||
        llvm::any_of(
            site.holes,
            [&site](Range hole) { return !site.range.Contains(hole); }) ||
        !llvm::is_contained(
            {Kind::kPointer, Kind::kReference, Kind::kList, Kind::kListSize,
             Kind::kPresent, Kind::kAbsent, Kind::kAttribute, Kind::kString},
            site.kind))
      return false;
    facts_.sites.insert(site);
    return true;
  }

  // Empty unless the tokens are in a macro of this file, and this is kernel
  // code.
  Range RangeInMacro(SourceRange tokens) const {
    const std::optional<Span> span = unit_.EditableSpan(tokens);
    return span && span->file == file_ && !facts_.infers_shape ? span->range
                                                               : Range();
  }

  // The pointer itself is kept or compared, and not looked through.
  bool RecordAddress(const Expr& context) {
    const Stmt* parent = Parent(context);
    const auto* unary = dyn_cast_or_null<UnaryOperator>(parent);
    return IsContextPointer(context.getType()) &&
           !isa_and_nonnull<MemberExpr, UnresolvedMemberExpr,
                            CXXDependentScopeMemberExpr>(parent) &&
           (unary == nullptr || unary->getOpcode() == UO_LNot) &&
           Add(context.getSourceRange(), {{}, Kind::kAddress});
  }

  bool RecordConstruction(const Expr& context) {
    const auto* made = dyn_cast_or_null<CXXConstructExpr>(Parent(context));
    return made != nullptr &&
           RecordArgument(context, made->getConstructor(),
                          {made->getArgs(), made->getNumArgs()});
  }

  bool RecordCall(const Expr& context) {
    const std::optional<Call> call = AsCall(Parent(context));
    if (!call) return false;
    const FunctionDecl* callee = call->expression->getDirectCallee();
    if (call->name == "std::make_shared" || call->name == "std::make_unique")
      callee = ConstructorWithContext(call->TypeArgument());
    if (const auto* overloads = dyn_cast<OverloadExpr>(
            call->expression->getCallee()->IgnoreParenImpCasts())) {
      for (const NamedDecl* candidate : overloads->decls()) {
        const FunctionDecl* function =
            candidate->getUnderlyingDecl()->getAsFunction();
        if (function != nullptr && ContextParameter(*function) != nullptr)
          callee = function;
      }
    }
    return RecordArgument(context, callee, call->arguments);
  }

  bool RecordArgument(const Expr& context, const FunctionDecl* callee,
                      ArrayRef<const Expr*> arguments) {
    const ParmVarDecl* parameter =
        callee != nullptr ? ContextParameter(*callee) : nullptr;
    if (parameter == nullptr || !unit_.IsUsers(*callee)) return false;
    const size_t position = parameter->getFunctionScopeIndex();
    if (position >= arguments.size() || Strip(arguments[position]) != &context)
      return false;
    Site site{RangeInMacro(context.getSourceRange()),
              Kind::kCall,
              {},
              {},
              FunctionKey(*callee)};
    if (Add(context.getSourceRange(), site)) return true;
    if (!site.range.empty()) {
      facts_.sites.insert(site);
      return true;
    }
    const std::optional<Span> in_macro =
        unit_.EditableSpan(context.getSourceRange());
    if (!in_macro || facts_.infers_shape) return false;
    unit_.AddEdit(*in_macro, "dev_ctx");
    const uint32_t at =
        unit_.ExpandedSpan(context.getSourceRange()).range.begin;
    facts_.sites.insert(
        {{at, at}, Kind::kCallInMacro, {}, {}, FunctionKey(*callee)});
    return true;
  }

  bool Add(SourceRange tokens, Site site) {
    site.range = RangeOf(tokens);
    site.in_check = in_check_;
    if (!site.range.empty()) facts_.sites.insert(site);
    return !site.range.empty();
  }

  void EscapeAt(const ValueDecl& variable, const Expr& use) {
    const auto* access = dyn_cast_or_null<Expr>(Parent(use));
    Escape(
        variable, use.getBeginLoc(),
        RangeOf(use.getSourceRange()).empty()
            ? Refusal{Diag::kInMacro, "a macro's definition uses the context"}
            : WhyNotPorted(use, access != nullptr ? Parent(*access) : nullptr,
                           values_.constants(), unit_.ast()));
  }

  // The use cannot be ported. An alias is then kept; for the context itself,
  // the function is refused.
  void Escape(const ValueDecl& variable, SourceLocation at,
              const Refusal& why) {
    if (&variable == values_.context()) {
      facts_.problems.insert(
          {unit_.sources().getFileOffset(unit_.sources().getFileLoc(at)), why});
    } else if (values_.OfAlias(cast<VarDecl>(variable))) {
      Keep(cast<VarDecl>(variable));
    }
  }

  void Keep(const VarDecl& variable) {
    if (variable.getLocation().isFileID())
      facts_.kept_aliases.insert(
          unit_.sources().getFileOffset(variable.getLocation()));
  }

  Range RangeOf(SourceRange tokens) const {
    return unit_.PlainRangeIn(file_, tokens);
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
  LodLevelCode levels_;
  // Expressions that are covered by an enclosing site.
  llvm::DenseSet<const Stmt*> settled_;
  std::optional<bool> deals_with_rows_;
  bool in_check_ = false;
  bool in_message_ = false;
};

}  // namespace

void CollectContextUses(const std::vector<const FunctionDecl*>& versions,
                        Unit* unit) {
  const FunctionDecl& written = *versions.front();
  const ParmVarDecl* context = ContextParameter(written);
  if (context == nullptr && !written.doesThisDeclarationHaveABody()) return;
  std::optional<Span> parameter =
      unit->PlainSpan(context != nullptr ? context->getSourceRange()
                                         : written.getBody()->getSourceRange());
  if (!parameter) return;
  if (context == nullptr) parameter->range.end = parameter->range.begin;
  ContextFunction facts{
      FunctionKey(*versions.back()),
      context != nullptr &&
          IsClass(context->getType(), "framework::InferShapeContext"),
      parameter->range,
      unit->ExpandedSpan(written.getSourceRange()).range,
      {},
      IsInstantiatedOnPlace(*versions.back()) && versions.size() > 1
          ? ContextType()
          : ContextTypeOf(written)};
  if (written.doesThisDeclarationHaveABody()) {
    facts.body = unit->ExpandedSpan(written.getBody()->getSourceRange()).range;
    // Only an instantiation shows what dependent code does with a variable.
    const auto telling =
        ArrayRef(versions).drop_front(versions.size() > 1 ? 1 : 0);
    for (size_t kept = SIZE_MAX;
         std::exchange(kept, facts.kept_aliases.size()) !=
         facts.kept_aliases.size();) {
      facts.sites.clear();
      facts.problems.clear();
      for (const FunctionDecl* version : telling)
        SiteFinder(*version, parameter->file, &facts, unit).Run();
    }
    const bool tests_slots = llvm::any_of(facts.sites, [](const Site& site) {
      return site.kind == Kind::kPresent || site.kind == Kind::kList;
    });
    for (const FunctionDecl* version : telling) {
      if (!tests_slots || context == nullptr ||
          isa<CXXConstructorDecl>(written) || version->isTemplated())
        break;
      const ValueChoices found = FindValueChoices(
          *version, ContextValues(*version, facts.kept_aliases, unit), unit);
      if (version == telling.front()) facts.values = found;
      facts.values.Intersect(found);
    }
  }
  facts.owner = EntityOf(written);
  facts.is_stored = StoredContext(written) != nullptr &&
                    (context == nullptr || isa<CXXConstructorDecl>(written));
  facts.uninstantiated = versions.back()->isTemplated();
  facts.overloaded =
      context != nullptr &&
      llvm::any_of(written.getDeclContext()->lookup(written.getDeclName()),
                   [](const NamedDecl* other) {
                     const FunctionDecl* function =
                         other->getUnderlyingDecl()->getAsFunction();
                     return function != nullptr && !function->isImplicit() &&
                            ContextParameter(*function) == nullptr;
                   });
  if (facts.overloaded) DropIfRepeated(written, &facts, unit);
  unit->facts().files[parameter->file].functions[parameter->range.begin] =
      std::move(facts);
}

}  // namespace fluid2phi
