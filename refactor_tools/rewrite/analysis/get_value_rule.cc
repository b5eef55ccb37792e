// GetValue, and the copies of it that files keep for themselves.
#include "rewrite/analysis/call_rules.h"

namespace fluid2phi {

using namespace clang;

namespace {

// Proves that a function returns a tensor's first element, by running it on
// abstract values. Anything that it does not understand fails the proof.
class FirstElementProof {
 public:
  FirstElementProof(const FunctionDecl& function, bool on_cpu)
      : function_(function), on_cpu_(on_cpu) {
    values_[function.getParamDecl(0)] = Value::kInput;
  }

  bool TensorClass() { return Run(function_.getBody()) == Outcome::kReturnsIt; }

 private:
  enum class Value { kUnknown, kInput, kHostCopy, kData, kFirstElement };
  enum class Outcome { kGoesOn, kReturnsIt, kFails };

  Value Of(const Expr* expression) {
    expression = Strip(expression);
    if (const VarDecl* variable = NamedVariable(expression))
      return values_[variable];
    if (const auto* unary = dyn_cast<UnaryOperator>(expression)) {
      const Value operand = Of(unary->getSubExpr());
      if (unary->getOpcode() == UO_Deref && operand == Value::kData)
        return Value::kFirstElement;
      const bool is_tensor =
          operand == Value::kInput || operand == Value::kHostCopy;
      return is_tensor && (unary->getOpcode() == UO_Deref ||
                           unary->getOpcode() == UO_AddrOf)
                 ? operand
                 : Value::kUnknown;
    }
    if (const auto* element = dyn_cast<ArraySubscriptExpr>(expression)) {
      const auto* index = dyn_cast<IntegerLiteral>(Strip(element->getRHS()));
      return index != nullptr && index->getValue().isZero() &&
                     Of(element->getLHS()) == Value::kData
                 ? Value::kFirstElement
                 : Value::kUnknown;
    }
    const std::optional<Call> call = AsCall(expression);
    if (!call || call->name != "data" || call->object == nullptr ||
        !IsResultType(call->TypeArgument()))
      return Value::kUnknown;
    const Value tensor = Of(call->object);
    return tensor == Value::kHostCopy || (tensor == Value::kInput && on_cpu_)
               ? Value::kData
               : Value::kUnknown;
  }

  bool IsResultType(QualType type) const {
    return !type.isNull() && function_.getASTContext().hasSameUnqualifiedType(
                                 type, function_.getReturnType());
  }

  bool IsInputsPlace(const Expr* expression) {
    const std::optional<Call> call =
        AsCall(expression->IgnoreUnlessSpelledInSource());
    return call && call->name == "place" && Of(call->object) == Value::kInput;
  }

  std::optional<bool> Test(const Expr* condition) {
    condition = Strip(condition);
    if (const auto* unary = dyn_cast<UnaryOperator>(condition);
        unary != nullptr && unary->getOpcode() == UO_LNot) {
      const std::optional<bool> inner = Test(unary->getSubExpr());
      return inner ? std::optional(!*inner) : std::nullopt;
    }
    const std::string own = on_cpu_ ? "cpu" : "gpu";
    if (const auto* comparison = dyn_cast<BinaryOperator>(condition);
        comparison != nullptr && comparison->isEqualityOp()) {
      const std::optional<Call> kind = AsCall(Strip(comparison->getLHS()));
      const EnumConstantDecl* wanted = NamedEnumerator(comparison->getRHS());
      if (!kind || kind->name != "GetType" || !IsInputsPlace(kind->object) ||
          wanted == nullptr)
        return std::nullopt;
      return (wanted->getName().lower() == own) ==
             (comparison->getOpcode() == BO_EQ);
    }
    const std::optional<Call> call = AsCall(condition);
    StringRef name = call ? StringRef(call->name) : "";
    if (!name.consume_front("paddle::platform::is_") ||
        !name.consume_back("_place") || call->arguments.size() != 1 ||
        !IsInputsPlace(call->arguments[0]))
      return std::nullopt;
    return name == own;
  }

  bool Perform(const Expr& expression) {
    if (const auto* assignment = dyn_cast<BinaryOperator>(&expression);
        assignment != nullptr && assignment->getOpcode() == BO_Assign) {
      const VarDecl* target = NamedVariable(assignment->getLHS());
      return target != nullptr && target->hasLocalStorage() &&
             Assign(*target, assignment->getRHS());
    }
    const std::optional<Call> call = AsCall(&expression);
    if (!call) return false;
    if (call->name == "Wait") return true;
    const size_t source = call->name == "phi::Copy" ? 1 : 0;
    if (source == 0 &&
        !StringRef(call->name).starts_with("paddle::framework::TensorCopy"))
      return false;
    const auto* address =
        dyn_cast<UnaryOperator>(Strip(call->arguments.back()));
    const VarDecl* copy =
        address != nullptr ? NamedVariable(address->getSubExpr()) : nullptr;
    if (copy == nullptr || !copy->hasLocalStorage() ||
        Of(call->arguments[source]) != Value::kInput ||
        !IsEitherClass(call->arguments[source + 1]
                           ->IgnoreUnlessSpelledInSource()
                           ->getType(),
                       "platform::CPUPlace"))
      return false;
    values_[copy] = Value::kHostCopy;
    return true;
  }

  bool Assign(const VarDecl& variable, const Expr* source) {
    const Value value = values_[&variable] = Of(source);
    // Through a variable of another type, the element might be rounded.
    if (value == Value::kFirstElement)
      return IsResultType(variable.getType()) ||
             variable.getType()->getContainedAutoType() != nullptr;
    const auto* made = dyn_cast<CXXConstructExpr>(Strip(source));
    return value != Value::kUnknown ||
           isa<IntegerLiteral, CXXNullPtrLiteralExpr>(
               Strip(source)->IgnoreParenCasts()) ||
           (made != nullptr && made->getNumArgs() == 0) ||
           DerivesFromEither(variable.getType(), "platform::DeviceContext") ||
           IsEitherClass(variable.getType(), "platform::DeviceContextPool");
  }

  Outcome Run(const Stmt* statement) {
    if (statement == nullptr || isa<NullStmt>(statement))
      return Outcome::kGoesOn;
    if (const auto* block = dyn_cast<CompoundStmt>(statement)) {
      for (const Stmt* each : block->body()) {
        if (const Outcome outcome = Run(each); outcome != Outcome::kGoesOn)
          return outcome;
      }
      return Outcome::kGoesOn;
    }
    if (const auto* result = dyn_cast<ReturnStmt>(statement))
      return Of(result->getRetValue()) == Value::kFirstElement
                 ? Outcome::kReturnsIt
                 : Outcome::kFails;
    if (const auto* branch = dyn_cast<IfStmt>(statement)) {
      const std::optional<bool> taken =
          branch->getInit() == nullptr ? Test(branch->getCond()) : std::nullopt;
      return taken ? Run(*taken ? branch->getThen() : branch->getElse())
                   : Outcome::kFails;
    }
    bool is_understood = false;
    if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      is_understood =
          llvm::all_of(declarations->decls(), [this](const Decl* each) {
            const auto* variable = dyn_cast<VarDecl>(each);
            return variable != nullptr && variable->hasLocalStorage() &&
                   (variable->getInit() == nullptr ||
                    Assign(*variable, variable->getInit()));
          });
    } else if (const auto* expression = dyn_cast<Expr>(statement)) {
      is_understood = Perform(*Strip(expression));
    }
    return is_understood ? Outcome::kGoesOn : Outcome::kFails;
  }

  const FunctionDecl& function_;
  bool on_cpu_;
  std::map<const VarDecl*, Value> values_;
};

const FunctionTemplateDecl* TemplateOf(const NamedDecl& declaration) {
  const FunctionDecl* function =
      declaration.getUnderlyingDecl()->getAsFunction();
  const FunctionDecl* definition =
      function != nullptr ? PatternOf(*function).getDefinition() : nullptr;
  return definition != nullptr ? definition->getDescribedFunctionTemplate()
                               : nullptr;
}

// A fork's tensor leads the compiler to phi's function too, so the call becomes
// ambiguous in any file that comes to include that.
void QualifyIfItStays(const WrittenName& name, const Rule& rule, Id use,
                      UseFinder* finder) {
  const Span token = SpelledToken(name.at, &finder->unit);
  if (token.file.empty()) return;
  const Range start{token.range.begin, token.range.begin};
  const std::string scope =
      rule.from.substr(0, rule.from.size() - rule.name().size());
  finder->AddUse(token, "", {Edit{start, ""}}, use, {Edit{start, scope}});
}

}  // namespace

bool IsCopyOfGetValue(const NamedDecl& declaration, UseFinder* finder) {
  if (declaration.getIdentifier() == nullptr ||
      declaration.getName() != "GetValue" || !IsTopLevel(declaration) ||
      !finder->rules.Find("paddle::framework::GetValue")->refusal.empty())
    return false;
  const FunctionTemplateDecl* copy = TemplateOf(declaration);
  if (copy == nullptr || !finder->unit.IsUsers(*copy) ||
      copy->getTemplateParameters()->size() != 1 ||
      copy->getPreviousDecl() != nullptr)
    return false;
  const FunctionDecl& function = *copy->getTemplatedDecl();
  const bool is_specialised =
      llvm::any_of(copy->specializations(), [](const FunctionDecl* each) {
        return each->getTemplateSpecializationKind() >
               TSK_ImplicitInstantiation;
      });
  return !is_specialised && function.getNumParams() == 1 &&
         function.getReturnType()->isTemplateTypeParmType() &&
         function.getParamDecl(0)->getType()->isPointerType() &&
         DerivesFrom(function.getParamDecl(0)->getType(), "phi::DenseTensor") &&
         FirstElementProof(function, true).TensorClass() &&
         FirstElementProof(function, false).TensorClass();
}

Id RewriteGetValue(const WrittenName& name, const Rule& rule,
                   UseFinder* finder) {
  const Id use =
      finder->AddUse(name.at, rule.from,
                     {EditBuilder(name.at, &finder->unit)
                          .Replace(name.range(), rule.to, rule.includes)});
  KeepShorthandFor(*name.found, use, finder);
  if (IsCopyOfGetValue(*name.found, finder)) {
    finder->flow.Imply(
        use,
        finder->flow.Global(NodeAt(
            SpelledToken(TemplateOf(*name.found)->getLocation(), &finder->unit),
            rule.from)));
  }
  if (finder->unit.fork() && !name.qualifier &&
      !finder->unit.IsUsers(*name.found))
    QualifyIfItStays(name, rule, use, finder);
  const FunctionDecl* function = finder->OutermostFunction();
  finder->facts()
      .calls.device_bound[SpelledToken(name.at, &finder->unit)]
      .insert(function != nullptr ? QualifiedName(*function) : "");
  return use;
}

void FoldGetValue(const FunctionTemplateDecl& copy, UseFinder* finder) {
  const Rule& rule = *finder->rules.Find("paddle::framework::GetValue");
  const Span name = SpelledToken(copy.getLocation(), &finder->unit);
  std::optional<Edit> removal = Removal(copy, finder);
  if (removal) {
    const SourceText& text = finder->unit.TextOf(name.file);
    const Range comment = text.CommentsBefore(removal->range.begin);
    if (!StringRef(text.Text(comment))
             .contains(std::string(text.LineEnding()) + text.LineEnding()))
      removal->range.begin = comment.begin;
  }
  finder->AddUse(copy.getLocation(), rule.from, {removal});
  finder->StayIfUnparsedCodeNames(copy, NodeAt(name, rule.from), "",
                                  /*for_all_code=*/true);
}

}  // namespace fluid2phi
