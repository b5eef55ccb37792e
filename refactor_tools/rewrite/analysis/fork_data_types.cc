#include "rewrite/analysis/fork_data_types.h"

#include "clang/AST/RecursiveASTVisitor.h"
#include "rewrite/analysis/name_uses.h"

namespace fluid2phi {

using namespace clang;

namespace {

bool Calls(const Stmt* statement, StringRef name) {
  const FunctionDecl* callee =
      statement != nullptr ? CalleeOf(*statement) : nullptr;
  return callee != nullptr && callee->getIdentifier() != nullptr &&
         callee->getName() == name && callee->getNumParams() == 1;
}

// The phi type in `TransToProtoVarType(x.dtype())`. It is a temporary, so a
// reference to it does not follow later changes of the tensor.
const Expr* ConvertedToProto(const Expr& value) {
  if (!Calls(&value, "TransToProtoVarType") ||
      QualifiedName(*CalleeOf(value)) !=
          "paddle::framework::TransToProtoVarType")
    return nullptr;
  const Expr* type = cast<CallExpr>(value).getArg(0)->IgnoreImplicit();
  return isa<CXXMemberCallExpr>(type) && type->isPRValue() ? type : nullptr;
}

// `KernelKey(number, place)` is `KernelKey(place, layout, type)` if the two
// constructors differ in nothing else. Gives that layout, or else null.
const EnumConstantDecl* LayoutOfShortKey(const CXXConstructorDecl& brief) {
  const auto has_empty_body = [](const CXXConstructorDecl& each) {
    const auto* body = dyn_cast_or_null<CompoundStmt>(each.getBody());
    return body != nullptr && body->body_empty();
  };
  if (brief.getParent()->getName() != "KernelKey" ||
      brief.getNumParams() != 2 || !has_empty_body(brief))
    return nullptr;
  const auto argument_of = [](const Expr* value) -> const VarDecl* {
    const auto* call = dyn_cast<CallExpr>(value);
    return call != nullptr && call->getNumArgs() == 1
               ? NamedVariable(call->getArg(0))
               : nullptr;
  };
  for (const CXXConstructorDecl* full : brief.getParent()->ctors()) {
    if (full->getNumParams() != 3 || !has_empty_body(*full)) continue;
    const EnumConstantDecl* layout = nullptr;
    const auto agree = [&](const Expr* old_value, const Expr* new_value) {
      old_value = Strip(old_value);
      new_value = Strip(new_value);
      if (NamedVariable(new_value) == full->getParamDecl(1))
        return (layout = NamedEnumerator(old_value)) != nullptr;
      if (NamedVariable(new_value) == full->getParamDecl(2))
        return Calls(old_value, "TransToPhiDataType") &&
               argument_of(old_value) == brief.getParamDecl(0);
      return argument_of(old_value) == brief.getParamDecl(1) &&
             argument_of(new_value) == full->getParamDecl(0) &&
             CalleeOf(*old_value) == CalleeOf(*new_value);
    };
    const std::vector<Expr*> olds = InitialisersOf(brief);
    const std::vector<Expr*> news = InitialisersOf(*full);
    if (std::equal(olds.begin(), olds.end(), news.begin(), news.end(), agree))
      return layout;
  }
  return nullptr;
}

class FunctionDataTypes {
 public:
  FunctionDataTypes(const FunctionDecl& function, UseFinder* finder)
      : finder_(*finder),
        body_(function.getBody()),
        span_(finder->unit.ExpandedSpan(body_->getSourceRange())) {}

  void Find() {
    // A variable's declaration comes before its uses.
    for (const Expr* expression : AllIn<Expr>(body_)) {
      if (Strip(expression) == expression) NoteIfValue(*expression);
    }
    for (const auto& [expression, value] : values_) Follow(*expression, value);
  }

 private:
  struct Value {
    // An attribute's number may be no type's, and all such numbers become one
    // value of phi's. That only goes unnoticed beside an enumerator.
    enum class Kind { kEnumerator, kType, kAnyNumber };
    Kind kind;
    Id id;
  };

  const ParentMap& parents() {
    if (!parents_) parents_.emplace(body_);
    return *parents_;
  }

  // A macro's definition may also be expanded outside this function.
  bool IsWrittenHere(SourceLocation at) {
    const Span token = SpelledToken(at, &finder_.unit);
    return !token.file.empty() && token.file == span_.file &&
           span_.range.Contains(token.range);
  }

  // Null unless the name is written here, and the tree allows its change.
  const Rule* RuleFor(const WrittenName& name, int arguments = -1) {
    const Rule* rule = name.found != nullptr
                           ? RuleForName(name, arguments, &finder_)
                           : nullptr;
    return rule != nullptr && rule->by == Rule::Code::kDataType &&
                   IsWrittenHere(name.at)
               ? rule
               : nullptr;
  }

  Id Take(const WrittenName& name, const Rule& rule, SourceRange replaced) {
    finder_.excepted.insert(SpelledToken(name.at, &finder_.unit));
    const Id use =
        finder_.AddUse(name.at, rule.from,
                       {EditBuilder(name.at, &finder_.unit)
                            .Replace(replaced, rule.to, rule.includes)});
    KeepShorthandFor(*name.found, use, &finder_);
    return use;
  }

  // An edit that is only made along with a name. `parts` fill "$0" and so on.
  Id Adapt(const Expr& call, SourceRange replaced, const std::string& text,
           ArrayRef<const Expr*> parts) {
    EditBuilder builder(call.getEndLoc(), &finder_.unit);
    for (const Expr* part : parts) builder.Hole(part->getSourceRange());
    finder_.on_demand.insert(
        NodeAt(SpelledToken(call.getEndLoc(), &finder_.unit)));
    return finder_.AddUse(call.getEndLoc(), "",
                          {builder.Replace(replaced, text)});
  }

  std::optional<Value> AsValue(const Expr& expression) {
    if (const auto* reference = dyn_cast<DeclRefExpr>(&expression)) {
      const auto variable = variables_.find(reference->getDecl());
      if (variable != variables_.end()) return variable->second;
      const WrittenName name = NameIn(*reference);
      const Rule* rule =
          isa<FunctionDecl>(reference->getDecl()) ? nullptr : RuleFor(name);
      if (rule == nullptr) return std::nullopt;
      return Value{Value::Kind::kEnumerator, Take(name, *rule, name.range())};
    }
    if (const Expr* type = ConvertedToProto(expression);
        type != nullptr && IsWrittenHere(expression.getEndLoc()))
      return Value{
          Value::Kind::kType,
          Adapt(expression, expression.getSourceRange(), "$0", {type})};
    return AsCastNumber(expression);
  }

  // `static_cast<VarType::Type>(number)` and `VarType::Type(number)`.
  std::optional<Value> AsCastNumber(const Expr& expression) {
    if (!isa<CXXStaticCastExpr, CXXFunctionalCastExpr>(expression))
      return std::nullopt;
    const auto& conversion = cast<ExplicitCastExpr>(expression);
    const auto type = conversion.getTypeInfoAsWritten()
                          ->getTypeLoc()
                          .getAs<ElaboratedTypeLoc>();
    const Expr* number = conversion.getSubExprAsWritten();
    if (!type || isa<InitListExpr>(number) ||
        !number->getType()->isSpecificBuiltinType(BuiltinType::Int))
      return std::nullopt;
    const auto [found, at] = NameOf(type.getNamedTypeLoc());
    const WrittenName name{type.getQualifierLoc(), at, found};
    const Rule* rule = RuleFor(name);
    if (rule == nullptr) return std::nullopt;
    const auto* keyword = dyn_cast<CXXStaticCastExpr>(&conversion);
    const SourceRange head{
        conversion.getBeginLoc(),
        keyword != nullptr ? keyword->getAngleBrackets().getEnd() : at};
    return Value{Value::Kind::kAnyNumber, Take(name, *rule, head)};
  }

  void NoteIfValue(const Expr& expression) {
    const std::optional<Value> value = AsValue(expression);
    if (!value) return;
    values_.insert({&expression, *value});
    const VarDecl* variable = VariableSetTo(expression);
    if (variable == nullptr || !variable->hasLocalStorage() ||
        variable->getType()->getContainedAutoType() == nullptr ||
        !IsWrittenHere(variable->getLocation()))
      return;
    const Id id =
        finder_.Of(*variable, finder_.families.IndexOf(Known::kDataType));
    finder_.flow.Tie(id, value->id);
    variables_.try_emplace(
        variable, Value{std::max(value->kind, Value::Kind::kType), id});
  }

  // The statement that uses the expression's value.
  const Stmt* ConsumerOf(const Expr& expression) {
    const Stmt* parent = parents().getParent(&expression);
    while (
        isa_and_nonnull<ParenExpr, ImplicitCastExpr, FullExpr,
                        MaterializeTemporaryExpr, CXXBindTemporaryExpr>(parent))
      parent = parents().getParent(parent);
    return parent;
  }

  const VarDecl* VariableSetTo(const Expr& expression) {
    const VarDecl* variable = SoleVariableOf(ConsumerOf(expression));
    return variable != nullptr && variable->hasInit() &&
                   Strip(variable->getInit()) == &expression
               ? variable
               : nullptr;
  }

  const Value* ValueOf(const Expr* expression) const {
    const auto* found = values_.find(Strip(expression));
    return found != values_.end() ? &found->second : nullptr;
  }

  bool Compare(const Expr* left, const Expr* right) {
    const Value* first = ValueOf(left);
    const Value* second = ValueOf(right);
    if (first == nullptr || second == nullptr) return false;
    finder_.flow.Tie(first->id, second->id);
    const auto [least, most] = std::minmax(first->kind, second->kind);
    return most != Value::Kind::kAnyNumber || least == Value::Kind::kEnumerator;
  }

  bool Assign(const BinaryOperator& assignment) {
    const Value* target = ValueOf(assignment.getLHS());
    const Value* source = ValueOf(assignment.getRHS());
    if (target == nullptr || source == nullptr) return false;
    finder_.flow.Tie(target->id, source->id);
    return source->kind <= target->kind &&
           !parents().isConsumedExpr(&assignment);
  }

  // PADDLE_ENFORCE_EQ and its kin copy their operands to __val1 and __val2, and
  // compare those for __is_not_error.
  bool Enforce(const Stmt& declaration) {
    std::map<StringRef, const Expr*> values;
    for (const Stmt* each : parents().getParent(&declaration)->children()) {
      const VarDecl* variable = SoleVariableOf(each);
      if (variable != nullptr && variable->hasInit())
        values[variable->getName()] = Strip(variable->getInit());
    }
    const auto* test =
        dyn_cast_or_null<BinaryOperator>(values["__is_not_error"]);
    return test != nullptr && test->isEqualityOp() &&
           values["__val1"] != nullptr && values["__val2"] != nullptr &&
           Compare(values["__val1"], values["__val2"]);
  }

  // The two libraries name the types differently, which only an error's text
  // may show.
  bool ShowInError(const CallExpr& call, const Value& value) {
    const Stmt* consumer = ConsumerOf(call);
    while (isa_and_nonnull<CXXConstructExpr>(consumer) &&
           cast<CXXConstructExpr>(consumer)->isElidable())
      consumer = ConsumerOf(*cast<Expr>(consumer));
    const std::optional<Call> error = AsCall(consumer);
    const auto* callee =
        dyn_cast<DeclRefExpr>(call.getCallee()->IgnoreParenImpCasts());
    if (!error || !StringRef(error->name).contains("::errors::") ||
        callee == nullptr)
      return false;
    const WrittenName name = NameIn(*callee);
    const Rule* rule = RuleFor(name, 1);
    if (rule == nullptr) return false;
    finder_.flow.Tie(value.id, Take(name, *rule, name.range()));
    return true;
  }

  bool MakeKey(const CXXConstructExpr& key, const Value& value) {
    const EnumConstantDecl* layout = LayoutOfShortKey(*key.getConstructor());
    if (layout == nullptr || !IsWrittenHere(key.getEndLoc())) return false;
    const Expr* type = key.getArg(0);
    const Expr* place = key.getArg(1);
    finder_.flow.Tie(
        value.id,
        Adapt(key, {type->getBeginLoc(), place->getEndLoc()},
              StrCat("$1, ", QualifiedName(*layout), ", $0"), {type, place}));
    return true;
  }

  // Returns whether the consumer does the same with phi's value.
  bool IsFollowed(const Expr& expression, const Value& value) {
    const Stmt* consumer = ConsumerOf(expression);
    if (const VarDecl* variable = VariableSetTo(expression)) {
      return variables_.contains(variable) ||
             (variable->getName().starts_with("__val") && Enforce(*consumer));
    }
    if (const auto* binary = dyn_cast_or_null<BinaryOperator>(consumer)) {
      if (binary->getOpcode() == BO_Assign) return Assign(*binary);
      return binary->isEqualityOp() &&
             Compare(binary->getLHS(), binary->getRHS());
    }
    if (const auto* key = dyn_cast_or_null<CXXConstructExpr>(consumer))
      return MakeKey(*key, value);
    if (Calls(consumer, "DataTypeToString"))
      return ShowInError(*cast<CallExpr>(consumer), value);
    if (!Calls(consumer, "TransToPhiDataType") ||
        finder_.unit.IsUsers(*CalleeOf(*consumer)) ||
        !IsWrittenHere(consumer->getEndLoc()))
      return false;
    // A variable's name would give a reference to it, where the call gave a
    // copy.
    const auto& call = *cast<CallExpr>(consumer);
    const VarDecl* result = VariableSetTo(call);
    if (result != nullptr && result->getType()->isReferenceType()) return false;
    finder_.flow.Tie(value.id,
                     Adapt(call, call.getSourceRange(), "$0", {&expression}));
    return true;
  }

  void Follow(const Expr& expression, const Value& value) {
    if (!IsFollowed(expression, value))
      finder_.MustStay(value.id, expression.getEndLoc(), Diag::kNotInTree,
                       "your tree needs protobuf's element type here");
  }

  UseFinder& finder_;
  Stmt* const body_;
  const Span span_;
  // Few functions need it.
  std::optional<ParentMap> parents_;
  llvm::MapVector<const Expr*, Value> values_;
  llvm::DenseMap<const Decl*, Value> variables_;
};

// Reads templates as they are written. What depends on their parameters is no
// value or consumer that is known here, so it stays.
class FunctionVisitor : public RecursiveASTVisitor<FunctionVisitor> {
 public:
  explicit FunctionVisitor(UseFinder* finder) : finder_(*finder) {}

  bool VisitFunctionDecl(FunctionDecl* function) {
    if (function->doesThisDeclarationHaveABody() &&
        function->getBody() != nullptr)
      FunctionDataTypes(*function, &finder_).Find();
    return true;
  }

 private:
  UseFinder& finder_;
};

}  // namespace

void FindForkDataTypes(const std::vector<Decl*>& declarations,
                       UseFinder* finder) {
  FunctionVisitor visitor(finder);
  for (Decl* declaration : declarations) visitor.TraverseDecl(declaration);
}

}  // namespace fluid2phi
