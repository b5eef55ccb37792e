#include "port/analysis/type_sources.h"

#include "api/rules.h"
#include "llvm/ADT/SetOperations.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Source = KernelTypeFacts::Source;

bool GetsInput(StringRef method) {
  return llvm::is_contained(
      {"Input", "InputVar", "MultiInput", "MultiInputVar"}, method);
}

bool AsksForInput(StringRef method) {
  return llvm::is_contained({"HasInput", "HasInputs", "InputSize"}, method);
}

// Whether it reaches a tensor, or tells that one is absent or empty.
bool ServesPresenceTest(StringRef function) {
  return llvm::is_contained(
             {"IsInitialized", "initialized", "numel", "size", "empty",
              "IsType", "Get", "value", "at", "front", "begin", "operator[]",
              "operator*", "operator->", "HasAttr"},
             function) ||
         function.ends_with("SelectedRowsValueFromVar") ||
         function.ends_with("::GradVarName");
}

// Null, 0 or -1. Any other number names a type.
bool IsPlaceholder(const Expr* value) {
  const auto* sign = dyn_cast<UnaryOperator>(value);
  if (sign != nullptr && sign->getOpcode() == UO_Minus)
    return isa<IntegerLiteral>(Strip(sign->getSubExpr()));
  const auto* number = dyn_cast<IntegerLiteral>(value);
  return isa<CXXNullPtrLiteralExpr>(value) ||
         (number != nullptr && number->getValue().isZero());
}

// Reads one function. Each that it calls gets a tracer of its own.
class TypeTracer {
 public:
  struct Findings {
    KernelSelection selection = {std::vector<KernelTypeFacts>()};
    std::set<Conversion> conversions;
    bool is_understood = true;
    // The second input of each way to a type, or "" for a way without one.
    std::set<std::string> promoters;
    // What the conditions on the way read.
    std::set<std::string> tested_attributes;
    std::set<std::string> tested_inputs;
    bool tests_more_than_presence = false;
    llvm::DenseSet<const Decl*> followed;
  };

  TypeTracer(const FunctionDecl& function, Findings* findings)
      : function_(function), constants_(function), found_(*findings) {}

  void TraceResults(Conversion conversion) {
    for (const auto* result : AllIn<ReturnStmt>(function_.getBody())) {
      if (!constants_.IsInside<LambdaExpr>(result)) {
        NoteConditionsAround(result);
        Trace(result->getRetValue(), conversion);
      }
    }
  }

  void Trace(const Expr* value, Conversion conversion) {
    value = Strip(value);
    // Such a value is what a variable holds until it is set.
    if (IsPlaceholder(value)) return;
    if (const auto* cast = dyn_cast<ExplicitCastExpr>(value))
      return Trace(cast->getSubExpr(), conversion);
    if (const auto* unary = dyn_cast<UnaryOperator>(value))
      return Trace(unary->getSubExpr(), conversion);
    if (const auto* choice = dyn_cast<ConditionalOperator>(value)) {
      NoteCondition(choice->getCond());
      Trace(choice->getTrueExpr(), conversion);
      return Trace(choice->getFalseExpr(), conversion);
    }
    if (const VarDecl* variable = NamedVariable(value))
      return TraceVariable(*variable, conversion);
    if (const auto* constant = dyn_cast<DeclRefExpr>(value))
      return Add(Source::kConstant, DataTypeNamedBy(*constant->getDecl()),
                 conversion);
    if (const auto* key = dyn_cast<CXXConstructExpr>(value);
        key != nullptr && key->getNumArgs() > 0)
      // phi's key has the type last, unless it takes fluid's number.
      return Trace(key->getArg(IsClass(key->getType(), "phi::KernelKey") &&
                                       key->getNumArgs() == 3
                                   ? 2
                                   : 0),
                   conversion);
    if (const std::optional<Call> call = AsCall(value))
      return TraceCall(*call, conversion);
    found_.is_understood = false;
  }

 private:
  void TraceCall(const Call& call, Conversion conversion) {
    const StringRef name = call.name;
    if (name == "GetExpectedKernelType" &&
        IsClass(call.object->getType(), "framework::OperatorWithKernel"))
      return Add(Source::kAllInputs, "", conversion);
    if (name == "IndicateOrPromoteVarDataTypes") {
      const std::optional<std::string> second = NameIn(call.arguments[2]);
      found_.is_understood &= second.has_value();
      return Add(Source::kInput, NameIn(call.arguments[1]), conversion,
                 second.value_or(""));
    }
    if (name == "IndicateVarDataType")
      return Add(Source::kInput, NameIn(call.arguments[1]), conversion);
    if (GetsInput(name)) {
      found_.selection.skips_empty |= name.starts_with("Multi");
      return Add(Source::kInput, NameIn(call.arguments[0]), conversion);
    }
    if (name == "Attr")
      return Add(Source::kAttribute, NameIn(call.arguments[0]), conversion);
    const bool is_to_real = name == "paddle::framework::ToRealType";
    if (is_to_real || name == "paddle::framework::ToComplexType") {
      found_.is_understood &= conversion == Conversion::kNone;
      return Trace(call.arguments[0],
                   is_to_real ? Conversion::kReal : Conversion::kComplex);
    }
    if (name.ends_with("::TransToProtoVarType") ||
        name.ends_with("::TransToPhiDataType") ||
        name.ends_with("SelectedRowsValueFromVar"))
      return Trace(call.arguments[0], conversion);
    if (call.object != nullptr &&
        llvm::is_contained({"type", "dtype", "Get", "value", "at", "front",
                            "begin", "operator[]", "operator*"},
                           name))
      return Trace(call.object, conversion);

    const FunctionDecl* callee = call.expression->getDirectCallee();
    callee = callee != nullptr ? callee->getDefinition() : nullptr;
    if (callee == nullptr || ContextParameter(*callee) == nullptr ||
        !found_.followed.insert(callee).second) {
      found_.is_understood = false;
      return;
    }
    TypeTracer inner(*callee, &found_);
    for (const auto [parameter, argument] :
         llvm::zip(callee->parameters(), call.arguments)) {
      if (const std::optional<std::string> text = NameIn(argument))
        inner.names_[parameter] = *text;
    }
    inner.TraceResults(conversion);
  }

  void TraceVariable(const VarDecl& variable, Conversion conversion) {
    found_.is_understood &=
        !isa<ParmVarDecl>(variable) &&
        (variable.hasLocalStorage() || variable.getType().isConstQualified());
    if (!found_.is_understood || !found_.followed.insert(&variable).second)
      return;
    if (variable.hasInit()) Trace(variable.getInit(), conversion);
    ForEachStatement(function_.getBody(), [&](const Stmt& statement) {
      if (const std::optional<Call> setter = AsCall(&statement);
          setter && setter->name == "set_dtype" &&
          NamedVariable(setter->object) == &variable) {
        NoteConditionsAround(&statement);
        return Trace(setter->arguments[0], conversion);
      }
      const auto* plain = dyn_cast<BinaryOperator>(&statement);
      const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(&statement);
      const bool is_plain = plain != nullptr && plain->isAssignmentOp();
      if (!is_plain &&
          (overloaded == nullptr || overloaded->getOperator() != OO_Equal))
        return;
      const Expr* target =
          Strip(is_plain ? plain->getLHS() : overloaded->getArg(0));
      const auto* member = dyn_cast<MemberExpr>(target);
      if (member != nullptr &&
          member->getMemberDecl()->getNameAsString() == "data_type_")
        target = member->getBase();
      if (NamedVariable(target) != &variable) return;
      NoteConditionsAround(&statement);
      Trace(is_plain ? plain->getRHS() : overloaded->getArg(1), conversion);
    });
  }

  std::optional<std::string> NameIn(const Expr* argument) const {
    const auto bound = names_.find(NamedVariable(argument));
    return bound != names_.end() ? bound->second : constants_.String(argument);
  }

  void Add(Source source, const std::optional<std::string>& name,
           Conversion conversion, const std::string& promoter = "") {
    found_.is_understood &= name.has_value();
    found_.promoters.insert(promoter);
    const KernelTypeFacts choice{source, name.value_or("")};
    if (!llvm::is_contained(found_.selection.choices, choice))
      found_.selection.choices.push_back(choice);
    found_.conversions.insert(conversion);
  }

  void NoteConditionsAround(const Stmt* statement) {
    for (; statement != nullptr;
         statement = constants_.parents().getParent(statement)) {
      if (const auto* choice = dyn_cast<IfStmt>(statement))
        NoteCondition(choice->getCond());
      found_.tests_more_than_presence |= isa<SwitchStmt>(statement);
    }
  }

  void NoteCondition(const Expr* condition) {
    ForEachStatement(condition, [this](const Stmt& statement) {
      const auto* use = dyn_cast<DeclRefExpr>(&statement);
      if (use != nullptr && constants_.Resolve(use) != use)
        NoteCondition(constants_.Resolve(use));
      else if (use != nullptr)
        NoteInputsBehind(use);
      const auto* number = dyn_cast<IntegerLiteral>(&statement);
      found_.tests_more_than_presence |=
          (number != nullptr && number->getValue().ugt(1)) ||
          (use != nullptr && isa<EnumConstantDecl>(use->getDecl()));
      const std::optional<Call> call = AsCall(&statement);
      if (!call) return;
      if (call->name == "Attr")
        found_.tested_attributes.insert(
            NameIn(call->arguments[0]).value_or(""));
      else if (GetsInput(call->name) || AsksForInput(call->name))
        found_.tested_inputs.insert(NameIn(call->arguments[0]).value_or(""));
      else
        found_.tests_more_than_presence |= !ServesPresenceTest(call->name);
    });
  }

  // A list of inputs counts as changed once a loop or a subscript touches it.
  void NoteInputsBehind(const Expr* use) {
    const VarDecl* variable = NamedVariable(use);
    if (variable == nullptr || !variable->hasInit()) return;
    const std::optional<Call> call = AsCall(Strip(variable->getInit()));
    if (call && GetsInput(call->name))
      found_.tested_inputs.insert(NameIn(call->arguments[0]).value_or(""));
  }

  const FunctionDecl& function_;
  Constants constants_;
  Findings& found_;
  // The constant strings that the caller passed.
  std::map<const Decl*, std::string> names_;
};

// Whether the conditions only ask which of the choices is there. They must ask
// that of each but the last.
bool IsDecidedByPresence(const TypeTracer::Findings& found) {
  const std::vector<KernelTypeFacts>& choices = found.selection.choices;
  std::set<std::string> attributes;
  std::set<std::string> inputs = found.promoters;
  for (const KernelTypeFacts& choice : choices) {
    if (choice.source == Source::kAttribute) attributes.insert(choice.name);
    if (choice.source == Source::kInput) inputs.insert(choice.name);
  }
  inputs.erase("");
  const auto is_asked_for = [&found](const KernelTypeFacts& choice) {
    return choice.source == Source::kAttribute ||
           (choice.source == Source::kInput &&
            found.tested_inputs.count(choice.name) > 0);
  };
  return !found.tests_more_than_presence && attributes.size() <= 1 &&
         found.tested_attributes == attributes &&
         llvm::set_is_subset(found.tested_inputs, inputs) &&
         llvm::all_of(llvm::drop_end(choices), is_asked_for);
}

std::optional<KernelSelection> Concluded(TypeTracer::Findings found) {
  std::vector<KernelTypeFacts>& choices = found.selection.choices;
  if (!found.is_understood || found.conversions.size() != 1 ||
      found.promoters.size() - found.promoters.count("") > 1)
    return std::nullopt;
  found.selection.conversion = *found.conversions.begin();
  found.selection.promoted_by = *found.promoters.rbegin();
  // Every way gives the same, whatever the conditions are.
  if (choices.size() == 1 && found.promoters.size() == 1)
    return found.selection;
  // The second input stands in for an absent first, and else promotes it.
  const KernelTypeFacts second{Source::kInput, found.selection.promoted_by};
  if (!second.name.empty() &&
      choices.size() - llvm::count(choices, second) != 1)
    return std::nullopt;
  // In `type = x; if (HasInput("Y")) type = y;` the later one comes first.
  const auto rank = [&](const KernelTypeFacts& choice) {
    return std::tuple(choice.source, choice == second,
                      found.tested_inputs.count(choice.name) == 0);
  };
  llvm::stable_sort(choices, [&rank](const auto& a, const auto& b) {
    return rank(a) < rank(b);
  });
  if (!IsDecidedByPresence(found)) return std::nullopt;
  return found.selection;
}

}  // namespace

std::optional<std::string> DataTypeNamedBy(const ValueDecl& constant) {
  const std::string name = QualifiedName(constant);
  const Rule* row = BuiltInRules().FindRename(name);
  const std::string& phi = row != nullptr ? row->to : name;
  if (!StringRef(phi).starts_with("phi::DataType::")) return std::nullopt;
  return phi;
}

std::optional<KernelSelection> SourcesOfType(const Expr* type,
                                             const FunctionDecl& function) {
  TypeTracer::Findings found;
  TypeTracer(function, &found).Trace(type, Conversion::kNone);
  return Concluded(std::move(found));
}

std::optional<KernelSelection> SourcesOfResult(const FunctionDecl& function) {
  TypeTracer::Findings found;
  TypeTracer(function, &found).TraceResults(Conversion::kNone);
  return Concluded(std::move(found));
}

}  // namespace fluid2phi
