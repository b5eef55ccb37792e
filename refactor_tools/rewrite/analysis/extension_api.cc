#include "rewrite/analysis/extension_api.h"

#include "clang/AST/RecursiveASTVisitor.h"
#include "rewrite/analysis/early_allocation.h"

namespace fluid2phi {
namespace {

using namespace clang;

constexpr char kConstructor[] = "paddle::Tensor(place)";
constexpr char kReshape[] = "paddle::Tensor::reshape";
constexpr char kMutableData[] = "paddle::Tensor::mutable_data";
constexpr char kPlaceType[] = "paddle::PlaceType";

bool IsExtensionTensor(QualType type) { return IsClass(type, "Tensor"); }
bool IsPlaceLike(QualType type) { return DerivesFrom(type, "phi::Place"); }

// "kCPU" and the like. Empty for any other expression.
StringRef PlaceTypeNamed(const Expr* expression) {
  const VarDecl* constant = NamedVariable(expression);
  const auto* owner = constant != nullptr
                          ? dyn_cast<CXXRecordDecl>(constant->getDeclContext())
                          : nullptr;
  return owner != nullptr && QualifiedName(*owner) == kPlaceType
             ? constant->getName()
             : "";
}

// Visits each function before its parts, so the first rule for a place wins.
class OldApiFinder : public RecursiveASTVisitor<OldApiFinder> {
 public:
  explicit OldApiFinder(Unit* unit) : unit_(*unit) {}

  // NOLINTBEGIN(readability-identifier-naming)
  static bool shouldVisitTemplateInstantiations() { return true; }
  // NOLINTEND(readability-identifier-naming)

  bool TraverseDecl(Decl* declaration) {
    return (declaration != nullptr && !isa<TranslationUnitDecl>(declaration) &&
            !unit_.IsUsers(declaration->getLocation())) ||
           RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitFunctionDecl(FunctionDecl* function) {
    if (!function->doesThisDeclarationHaveABody()) return true;
    for (const auto* statement : AllIn<DeclStmt>(function->getBody())) {
      if (const VarDecl* variable = SoleVariableOf(statement))
        AllocateEarly(*variable, *function);
    }
    return true;
  }

  bool VisitVarDecl(VarDecl* variable) {
    if (const CXXConstructExpr* made = FromPlace(variable->getInit()))
      Construct(*made, variable, LateArguments(*made));
    return true;
  }

  bool VisitCXXFunctionalCastExpr(CXXFunctionalCastExpr* cast) {
    if (const CXXConstructExpr* made = FromPlace(cast))
      Construct(*made, nullptr, LateArguments(*made), cast);
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr* construction) {
    if (FromPlace(construction) == construction)
      Construct(*construction, nullptr, LateArguments(*construction));
    return true;
  }

  bool VisitCallExpr(CallExpr* expression) {
    if (const auto* comparison = dyn_cast<CXXOperatorCallExpr>(expression))
      ComparePlaces(*comparison);
    const std::optional<Call> call = AsCall(expression);
    if (!call || call->object == nullptr) return true;
    const QualType object = call->object->getType();
    if (IsExtensionTensor(object)) {
      CallOnTensor(*call);
    } else if (call->name == "emplace_back" && !call->arguments.empty() &&
               IsPlaceLike(call->arguments[0]->getType()) &&
               IsStdVector(object) &&
               IsExtensionTensor(ElementOfVector(object))) {
      WrapArguments(call->arguments, LateArguments(call->arguments));
    }
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr* name) {
    const StringRef constant = PlaceTypeNamed(name);
    if (!constant.empty())
      Change(kPlaceType, name->getLocation(), Spelled(name->getSourceRange()),
             {constant == "kCPU"   ? "paddle::CPUPlace()"
              : constant == "kGPU" ? "paddle::DefaultGPUPlace()"
                                   : "paddle::Place()"});
    return true;
  }

  // The class before ::kCPU belongs to that name.
  static bool TraverseNestedNameSpecifierLoc(
      NestedNameSpecifierLoc /*unused*/) {
    return true;
  }

  bool VisitRecordTypeLoc(RecordTypeLoc type) {
    if (QualifiedName(*type.getDecl()) == kPlaceType)
      Change(kPlaceType, type.getNameLoc(), Spelled(type.getNameLoc()),
             {"Place"});
    return true;
  }

  bool VisitUsingDecl(UsingDecl* declaration) {
    if (declaration->shadow_size() > 0 &&
        QualifiedName(*declaration->shadow_begin()->getTargetDecl()) ==
            kPlaceType)
      Change(kPlaceType, declaration->getLocation(),
             Spelled(declaration->getLocation()), {"Place"});
    return true;
  }

  bool VisitUsingTypeLoc(UsingTypeLoc type) {
    if (IsClass(type.getType(), "PlaceType"))
      Change(kPlaceType, type.getNameLoc(), Spelled(type.getNameLoc()),
             {"Place"});
    return true;
  }

 private:
  struct Text {
    std::string text;
    std::vector<Range> holes;
    // False if a macro hides one of the holes.
    bool is_whole = true;
  };

  // Where the tokens are written: plainly, or in one macro's definition.
  std::optional<Span> Spelled(SourceRange tokens) const {
    if (std::optional<Span> span = unit_.EditableSpan(tokens)) return span;
    const SourceManager& sources = unit_.sources();
    if (sources.getFileLoc(tokens.getBegin()) !=
        sources.getFileLoc(tokens.getEnd()))
      return std::nullopt;
    return unit_.PlainSpan({sources.getSpellingLoc(tokens.getBegin()),
                            sources.getSpellingLoc(tokens.getEnd())});
  }

  Text With(std::string text, ArrayRef<const Expr*> parts) const {
    Text filled{std::move(text)};
    for (const Expr* part : parts) {
      const std::optional<Span> span = Spelled(part->getSourceRange());
      filled.is_whole &= span.has_value();
      filled.holes.push_back(span.value_or(Span()).range);
    }
    return filled;
  }

  // `key` is a token of the use. Null if an earlier rule has taken it.
  OldApiUse* Claim(const char* name, SourceLocation key) {
    const std::optional<Span> token =
        unit_.PlainSpan(unit_.sources().getSpellingLoc(key));
    if (!token || !claimed_.emplace(name, *token).second) return nullptr;
    return &unit_.facts().old_api_uses.emplace_back(OldApiUse{name, *token});
  }

  void Change(const char* name, SourceLocation key,
              const std::optional<Span>& span, const Text& text) {
    OldApiUse* use = Claim(name, key);
    if (use == nullptr) return;
    use->still_works = StringRef(name) != kConstructor;
    if (span && text.is_whole && span->file == use->where.file)
      use->edits.push_back({span->range, text.text, text.holes});
  }

  // Null unless the expression makes a tensor of a place.
  static const CXXConstructExpr* FromPlace(const Expr* expression) {
    while (expression != nullptr) {
      expression = expression->IgnoreImplicit();
      if (const auto* cast = dyn_cast<CXXFunctionalCastExpr>(expression)) {
        expression = cast->getSubExpr();
        continue;
      }
      const auto* made = dyn_cast<CXXConstructExpr>(expression);
      return made != nullptr && IsExtensionTensor(made->getType()) &&
                     made->getNumArgs() > 0 &&
                     IsPlaceLike(made->getArg(0)->getType())
                 ? made
                 : nullptr;
    }
    return nullptr;
  }

  // For a tensor that reshape() and mutable_data() then finish.
  Text LateArguments(ArrayRef<const Expr*> given) const {
    return With(StrCat(given.size() > 1 ? "$1" : "{0}",
                       ", paddle::DataType::FLOAT32, $0"),
                given);
  }
  Text LateArguments(const CXXConstructExpr& made) const {
    return LateArguments(ArrayRef(made.getArgs(), made.getNumArgs()));
  }

  void WrapArguments(ArrayRef<const Expr*> given, Text arguments) {
    arguments.text = StrCat("paddle::empty(", arguments.text, ")");
    Change(kConstructor, given.front()->getEndLoc(),
           Spelled({given.front()->getBeginLoc(), given.back()->getEndLoc()}),
           arguments);
  }

  // `variable` is the one that it initialises, and `cast` the Tensor(...)
  // around it. Either may be null.
  void Construct(const CXXConstructExpr& made, const VarDecl* variable,
                 Text arguments, const Expr* cast = nullptr) {
    const SourceLocation key = made.getArg(0)->getEndLoc();
    const Expr* whole = variable != nullptr
                            ? variable->getInit()->IgnoreImplicit()
                        : cast != nullptr ? cast
                                          : &made;
    SourceRange replaced = whole->getSourceRange();
    const bool is_named =
        isa<CXXFunctionalCastExpr, CXXTemporaryObjectExpr>(whole);
    if (!is_named && variable == nullptr)
      return WrapArguments({made.getArgs(), made.getNumArgs()},
                           std::move(arguments));
    if (!is_named) replaced = made.getParenOrBraceRange();
    arguments.text =
        StrCat(is_named ? "" : " = ", "paddle::empty(", arguments.text, ")");
    Change(kConstructor, key, Spelled(replaced), arguments);
  }

  void AllocateEarly(const VarDecl& variable, const FunctionDecl& function) {
    const CXXConstructExpr* made = FromPlace(variable.getInit());
    if (made == nullptr || !unit_.PlainSpan(variable.getSourceRange())) return;
    const std::optional<EarlyAllocation> early =
        FindEarlyAllocation(variable, *made, function, &unit_);
    if (!early) return;
    Construct(*made, &variable, {early->arguments, early->holes});
    if (early->reshape != nullptr) {
      std::optional<Span> statement =
          unit_.PlainSpan(early->reshape->getSourceRange());
      if (statement)
        statement->range =
            unit_.TextOf(statement->file).WithSemicolon(statement->range);
      Change(kReshape, early->reshape->getRParenLoc(), statement, {""});
    }
    for (const Call& call : early->allocations) {
      const std::optional<Span> type =
          unit_.PlainSpan(call.template_arguments[0].getSourceRange());
      Text text = With("$0.data<$1>()", {call.object});
      text.holes.push_back(type.value_or(Span()).range);
      text.is_whole &= type.has_value();
      Change(kMutableData, call.expression->getRParenLoc(),
             Spelled(call.expression->getSourceRange()), text);
    }
  }

  void CallOnTensor(const Call& call) {
    const SourceLocation key = call.expression->getRParenLoc();
    const std::optional<Span> whole =
        Spelled(call.expression->getSourceRange());
    if (call.name == "reshape" || call.name == "mutable_data") {
      Change(call.name == "reshape" ? kReshape : kMutableData, key,
             std::nullopt, {});
    } else if (call.name == "copy_to" && !call.template_arguments.empty()) {
      Change("paddle::Tensor::copy_to<T>", key, whole,
             With(StrCat("$0", call.access(), "copy_to($1, /*blocking=*/true)"),
                  {call.object, call.arguments[0]}));
    } else if (call.name == "stream") {
      // What replaces it needs cuDNN's headers, which the file may do without.
      Change("paddle::Tensor::stream", key, std::nullopt, {});
    }
  }

  // A PlaceType knew no device number, so only the kinds are compared.
  void ComparePlaces(const CXXOperatorCallExpr& comparison) {
    const bool is_equality = comparison.getOperator() == OO_EqualEqual;
    if (!is_equality && comparison.getOperator() != OO_ExclaimEqual) return;
    const bool is_reversed = !PlaceTypeNamed(comparison.getArg(0)).empty();
    const Expr* constant = Strip(comparison.getArg(is_reversed ? 0 : 1));
    const Expr* place = Strip(comparison.getArg(is_reversed ? 1 : 0));
    const StringRef kind = PlaceTypeNamed(constant);
    if (kind.empty()) return;
    const SourceLocation key = constant->getEndLoc();
    const std::optional<Span> whole = Spelled(comparison.getSourceRange());
    const std::optional<Call> getter = AsCall(place);
    if (!getter || getter->name != "place" || kind == "kUNK") {
      return Change(
          kPlaceType, key, whole,
          With(StrCat(isa<DeclRefExpr, MemberExpr, CallExpr>(place) ? "$0"
                                                                    : "($0)",
                      ".GetType() ",
                      is_equality ? "==" : "!=", " phi::AllocationType::",
                      kind == "kUNK" ? "UNDEFINED" : kind.drop_front().str()),
               {place}));
    }
    const std::string test = StrCat("is_", kind.drop_front().lower(), "()");
    if (const Text text =
            With(StrCat(is_equality ? "" : "!", "$0", getter->access(), test),
                 {getter->object});
        is_reversed || (whole && text.is_whole &&
                        unit_.PlainSpan(comparison.getSourceRange())))
      return Change(kPlaceType, key, whole, text);
    // In a macro's definition, where the tensor is a parameter.
    Change(kPlaceType, key, Spelled({getter->expression->getExprLoc(), key}),
           {is_equality ? test : test + " == false"});
  }

  Unit& unit_;
  std::set<std::pair<std::string, Span>> claimed_;
};

}  // namespace

void FindOldApiUses(Unit* unit) { OldApiFinder(unit).TraverseAST(unit->ast()); }

}  // namespace fluid2phi
