#include "port/analysis/context_values.h"

#include "port/analysis/computed_names.h"
#include "port/analysis/variable_rules.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Kind = Site::Kind;
using Step = ContextValue::Step;
constexpr auto kIn = Argument::Kind::kInput;
constexpr auto kOut = Argument::Kind::kOutput;

// A member of a context whose first argument names a slot.
struct SlotMember {
  StringRef name;
  Argument::Kind side;
  Step step;
  Kind kind = Kind::kPointer;
  bool whole_list = false;
};

constexpr SlotMember kSlotMembers[] = {
    {"Input", kIn, Step::kNone, Kind::kPointer},
    {"Output", kOut, Step::kNone, Kind::kPointer},
    {"MultiInput", kIn, Step::kNone, Kind::kList},
    {"MultiOutput", kOut, Step::kNone, Kind::kList},
    {"InputSize", kIn, Step::kNone, Kind::kListSize},
    {"OutputSize", kOut, Step::kNone, Kind::kListSize},
    {"HasInput", kIn, Step::kNone, Kind::kPresent},
    {"HasOutput", kOut, Step::kNone, Kind::kPresent},
    {"HasInputs", kIn, Step::kNone, Kind::kPresent, true},
    {"HasOutputs", kOut, Step::kNone, Kind::kPresent, true},
    {"GetInputDim", kIn, Step::kNone, Kind::kDims},
    {"GetInputsDim", kIn, Step::kNone, Kind::kListDims},
    {"SetOutputDim", kOut, Step::kNone, Kind::kSetDims},
    {"SetOutputsDim", kOut, Step::kNone, Kind::kSetListDims},
    {"ShareDim", kIn, Step::kNone, Kind::kShareDims},
    {"ShareLoD", kIn, Step::kNone, Kind::kShareLoD},
    {"SetLoDLevel", kOut, Step::kNone, Kind::kLodLevel},
    {"ShareAllLoD", kIn, Step::kNone, Kind::kShareAllLoD},
    {"GetInputVarPtrs", kIn, Step::kVarPointers},
    {"GetOutputsVarType", kOut, Step::kVarTypes},
    {"InputVar", kIn, Step::kVariable},
    {"OutputVar", kOut, Step::kVariable},
    {"MultiInputVar", kIn, Step::kVariableList},
    {"MultiOutputVar", kOut, Step::kVariableList},
    {"GetInputsVarType", kIn, Step::kVarTypes},
    {"Inputs", kIn, Step::kNames},
    {"Outputs", kOut, Step::kNames},
    {"InputNames", kIn, Step::kNames},
    {"OutputNames", kOut, Step::kNames},
    {"InputName", kIn, Step::kName},
    {"OutputName", kOut, Step::kName},
};

ContextValue Complete(Kind kind, Argument argument = {},
                      std::string text = "") {
  return {Step::kNone, {{}, kind, std::move(argument), {}, std::move(text)}};
}

ContextValue Asking(Kind kind, Argument slot, bool negated,
                    TensorClass tested = TensorClass::kDense) {
  ContextValue value = Complete(kind, std::move(slot));
  value.site.negated = negated;
  value.site.tested = tested;
  return value;
}

ContextValue ReadAs(Kind kind, Argument attribute, AttributeType type) {
  ContextValue value = Complete(kind, std::move(attribute));
  value.site.type = type;
  return value;
}

bool IsDense(QualType type) {
  return DerivesFromEither(type, "framework::Tensor");
}

// The constant result of asking whether a variable is a tensor array: it never
// is.
ContextValue NoArray(bool answer) {
  ContextValue value = Asking(Kind::kConstant, {}, !answer);
  value.site.arrays = true;
  return value;
}

bool IsLabel(const VarDecl& variable) {
  const CXXRecordDecl* record = variable.getType()->getAsCXXRecordDecl();
  return record != nullptr &&
         variable.getType()->getAs<SubstTemplateTypeParmType>() != nullptr &&
         record->isEmpty() && record->isTrivial();
}

std::optional<ContextValue> OfVariableCall(const Call& call,
                                           const Argument& slot) {
  if (call.name == "Type") return Complete(Kind::kKind, slot);
  const TensorKind kind = TensorKindOf(call.TypeArgument());
  if (kind == TensorKind::kArray || kind == TensorKind::kOther)
    return std::nullopt;
  ContextValue value =
      Complete(call.name == "Get" ? Kind::kReference : Kind::kPointer, slot);
  value.site.rows = kind == TensorKind::kRows;
  if (call.name == "IsType") {
    return kind == TensorKind::kBare
               ? Asking(Kind::kConstant, {}, /*negated=*/true)
               : Asking(Kind::kHolds, slot, false,
                        value.site.rows ? TensorClass::kRows
                                        : TensorClass::kDense);
  }
  return value;
}

// `target` is the second argument, for a call that shares from `name`.
std::optional<ContextValue> OfSlotCall(
    const Call& call, const std::string& name,
    const std::optional<std::string>& target) {
  const auto* member = llvm::find_if(
      kSlotMembers,
      [&call](const SlotMember& each) { return each.name == call.name; });
  if (member == std::end(kSlotMembers)) return std::nullopt;
  const bool as_rows = TensorKindOf(call.TypeArgument()) == TensorKind::kRows &&
                       member->kind == Kind::kPointer;
  if (!call.template_arguments.empty() && !IsDense(call.TypeArgument()) &&
      !as_rows)
    return std::nullopt;

  ContextValue value = Complete(member->kind, {member->side, name});
  value.site.whole_list = member->whole_list;
  value.step = member->step;
  value.site.rows = as_rows;
  value.kept.assign(call.arguments.begin() + 1, call.arguments.end());
  if (value.Is(Kind::kShareDims) || value.Is(Kind::kShareLoD) ||
      value.Is(Kind::kShareAllLoD)) {
    if (!target) return std::nullopt;
    value.site.source = std::exchange(value.site.argument, {kOut, *target});
    value.kept.erase(value.kept.begin());
  }
  // The level goes, and the index stays.
  if (value.Is(Kind::kLodLevel)) value.kept.erase(value.kept.begin());
  return value;
}

// Unknown unless an operator of this file declares it.
AttributeType DeclaredType(const std::string& attribute,
                           const UnitFacts& unit) {
  for (const OperatorFacts& op : unit.operators) {
    for (const DeclaredArgument& each : op.arguments) {
      if (each.argument == Argument{Argument::Kind::kAttribute, attribute})
        return each.type;
    }
  }
  return {};
}

bool IsConst(QualType type) {
  type = type.getNonReferenceType();
  return (type->isPointerType() ? type->getPointeeType() : type)
      .isConstQualified();
}

}  // namespace

ContextValues::ContextValues(const FunctionDecl& function,
                             const std::set<uint32_t>& kept_aliases, Unit* unit)
    : function_(function),
      context_(ContextParameter(function)),
      constants_(function),
      kept_aliases_(kept_aliases),
      unit_(unit) {
  if (context_ == nullptr) context_ = StoredContext(function);
}

std::optional<ContextValue> ContextValues::Of(const Expr* expression) const {
  expression = Strip(expression);
  if (const VarDecl* variable = NamedVariable(expression)) {
    return variable == context_ ? ContextValue{Step::kContext}
                                : OfAlias(*variable);
  }
  if (const auto* comparison = dyn_cast<BinaryOperator>(expression))
    return OfComparison(*comparison);
  if (const auto* unary = dyn_cast<UnaryOperator>(expression))
    return OfUnary(*unary);
  if (const auto* choice = dyn_cast<ConditionalOperator>(expression))
    return OfAttributeOr(*choice);
  if (const auto* cast = dyn_cast<CXXConstCastExpr>(expression)) {
    std::optional<ContextValue> scope = Of(cast->getSubExpr());
    return scope && scope->step == Step::kScope ? scope : std::nullopt;
  }
  if (const auto* member = dyn_cast<MemberExpr>(expression)) {
    if (member->getMemberDecl() == context_ &&
        isa<CXXThisExpr>(Strip(member->getBase())))
      return ContextValue{Step::kContext};
    const std::optional<ContextValue> label =
        member->getType()->isArrayType() ? Of(member->getBase()) : std::nullopt;
    return label && label->step == Step::kLabel
               ? std::optional(ContextValue{Step::kLabelText})
               : std::nullopt;
  }
  const std::optional<Call> call = AsCall(expression);
  if (!call) return std::nullopt;
  // fluid's device context, seen as phi's.
  if (isa_and_nonnull<CXXConversionDecl>(call->expression->getDirectCallee())) {
    std::optional<ContextValue> converted = Of(call->object);
    return converted && converted->Is(Kind::kDeviceContext) ? converted
                                                            : std::nullopt;
  }
  if (call->object == nullptr) return OfFreeCall(*call);
  if (isa<CXXThisExpr>(Strip(call->object))) return OfOperatorCall(*call);
  if (call->name == "IsType" &&
      TensorKindOf(call->TypeArgument()) == TensorKind::kArray)
    return NoArray(false);
  std::optional<ContextValue> object = Of(call->object);
  if (!object) return std::nullopt;
  return object->step == Step::kContext
             ? OfContextCall(*call)
             : OfMemberCall(*call, std::move(*object));
}

std::optional<bool> ContextValues::TruthOf(const Expr* condition) const {
  condition = Strip(condition);
  if (const auto* negation = dyn_cast<UnaryOperator>(condition);
      negation != nullptr && negation->getOpcode() == UO_LNot) {
    const std::optional<bool> inner = TruthOf(negation->getSubExpr());
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (const auto* both = dyn_cast<BinaryOperator>(condition);
      both != nullptr && both->isLogicalOp()) {
    const bool decisive = both->getOpcode() == BO_LOr;
    const std::optional<bool> left = TruthOf(both->getLHS());
    const std::optional<bool> right = TruthOf(both->getRHS());
    // The left side is dropped with the test, so it must only ask.
    const bool only_asks = left || Of(both->getLHS());
    if (left == decisive || (right == decisive && only_asks)) return decisive;
    return left && right ? left : std::nullopt;
  }
  const std::optional<ContextValue> value = Of(condition);
  return value && value->site.arrays ? std::optional(!value->site.negated)
                                     : std::nullopt;
}

std::optional<ContextValue> ContextValues::OfUnary(
    const UnaryOperator& unary) const {
  std::optional<ContextValue> operand = Of(unary.getSubExpr());
  if (!operand) return std::nullopt;
  if (unary.getOpcode() == UO_LNot &&
      (operand->Is(Kind::kPointer) || operand->step == Step::kVariable))
    return Complete(Kind::kAbsent, operand->site.argument);
  if (operand->step == Step::kContext &&
      llvm::is_contained({UO_Deref, UO_AddrOf}, unary.getOpcode()))
    return operand;
  if (unary.getOpcode() != UO_Deref) return std::nullopt;
  if (!operand->Is(Kind::kPointer) || operand->site.argument.kind != kIn)
    return std::nullopt;
  operand->site.kind = Kind::kReference;
  return operand;
}

std::optional<ContextValue> ContextValues::OfFreeCall(const Call& call) const {
  const StringRef name = call.name;
  if (name == "paddle::framework::GradVarName") {
    const std::optional<std::string> text = constants_.String(call.expression);
    return text ? std::optional(Complete(Kind::kString, {}, *text))
                : std::nullopt;
  }
  if (name.ends_with("LoDTensorOrSelectedRowsValueFromVar")) {
    const auto* pointed = dyn_cast<UnaryOperator>(Strip(call.arguments[0]));
    const std::optional<ContextValue> variable =
        Of(pointed != nullptr ? pointed->getSubExpr() : call.arguments[0]);
    const bool is_as_given =
        variable && variable->step == Step::kVariable &&
        name.contains("Mutable") == (variable->site.argument.kind == kOut);
    return is_as_given ? std::optional(
                             Complete(Kind::kPointer, variable->site.argument))
                       : std::nullopt;
  }
  // The second is PADDLE_GET.
  const bool unwraps =
      name == "boost::get" || name == "fluid2phi::internal::AlternativeOf";
  if (unwraps && IsClass(call.TypeArgument(), "framework::Variable")) {
    const std::optional<ContextValue> pointer = Of(call.arguments[0]);
    if (pointer && pointer->step == Step::kVarPointer)
      return ContextValue{
          Step::kVariable,
          {{},
           {},
           {kIn, pointer->site.argument.name, Argument::Role::kTensorItself}}};
  }
  if (unwraps) return OfUnwrappedAttribute(call);
  if (name == "std::operator==" || name == "std::operator!=") {
    const std::optional<Call> entry = AsCall(Strip(call.arguments[0]));
    const VarDecl* other = NamedVariable(call.arguments[1]);
    const std::optional<ContextValue> names =
        entry && entry->name == "operator[]" ? Of(entry->object) : std::nullopt;
    if (names && names->step == Step::kNames && other != nullptr &&
        other->getName() == "kEmptyVarName") {
      ContextValue value = Asking(Kind::kEntryPresent, names->site.argument,
                                  name == "std::operator==");
      value.kept = entry->arguments;
      return value;
    }
  }
  return std::nullopt;
}

// ctx.HasAttr("axis") ? ctx.Attr<int>("axis") : -1, in code that also serves
// operators without that attribute.
std::optional<ContextValue> ContextValues::OfAttributeOr(
    const ConditionalOperator& choice) const {
  const std::optional<ContextValue> test = Of(choice.getCond());
  if (!test || !test->Is(Kind::kHasAttribute)) return std::nullopt;
  std::optional<ContextValue> read = Of(choice.getTrueExpr());
  const std::optional<int64_t> other =
      constants_.Integer(choice.getFalseExpr());
  if (!read || !other || !read->Is(Kind::kAttribute) || read->kept_type ||
      !(read->site.argument == test->site.argument))
    return std::nullopt;
  const QualType type = choice.getType();
  if (read->site.type.Is(AttributeType::Element::kBool) &&
      type->isBooleanType()) {
    read->site.text = *other != 0 ? "true" : "false";
  } else if (read->site.type.Is(AttributeType::Element::kInt) &&
             type->isSpecificBuiltinType(BuiltinType::Int)) {
    read->site.text = StrCat(*other);
  } else {
    return std::nullopt;
  }
  return read;
}

// boost::get<int>(ctx.GetAttr("axis")), or the same of ctx.Attrs().at("axis").
std::optional<ContextValue> ContextValues::OfUnwrappedAttribute(
    Call get) const {
  const std::optional<Call> read = AsCall(Strip(get.arguments[0]));
  if (!read || read->object == nullptr) return std::nullopt;
  const Expr* owner = read->object;
  if (const std::optional<Call> all = AsCall(Strip(owner));
      all && all->name == "Attrs" && read->name == "at") {
    owner = all->object;
  } else if (read->name != "GetAttr") {
    return std::nullopt;
  }
  const std::optional<ContextValue> source =
      owner != nullptr ? Of(owner) : std::nullopt;
  if (!source ||
      !llvm::is_contained({Step::kContext, Step::kOperator, Step::kAttributes},
                          source->step))
    return std::nullopt;
  get.arguments = read->arguments;
  return OfAttribute(get);
}

std::optional<ContextValue> ContextValues::OfOperatorCall(
    const Call& call) const {
  if (!DerivesFrom(call.object->getType(), "framework::OperatorBase"))
    return std::nullopt;
  if (call.name == "Type") return Complete(Kind::kOpType);
  if (call.name == "IndicateVarDataType") {
    const std::optional<std::string> slot =
        constants_.String(call.arguments[1]);
    return slot ? std::optional(Complete(Kind::kElementType, {kIn, *slot}))
                : std::nullopt;
  }
  if (call.name == "IsMKLDNNType")
    return Asking(Kind::kConstant, {}, /*negated=*/true);
  return call.name == "Attr" ? OfAttribute(call) : std::nullopt;
}

std::optional<ContextValue> ContextValues::OfAlias(
    const VarDecl& variable) const {
  if (!variable.hasLocalStorage() || variable.isImplicit() ||
      variable.getLocation().isMacroID() ||
      kept_aliases_.count(
          unit_->sources().getFileOffset(variable.getLocation())) > 0) {
    return std::nullopt;
  }
  if (IsLabel(variable) &&
      IsClass(context_->getType(), "framework::InferShapeContext"))
    return ContextValue{Step::kLabel};
  const QualType type = variable.getType();
  const Expr* initial = constants_.InitialValue(variable);
  if (initial == nullptr || NamedVariable(initial) == &variable)
    return std::nullopt;
  std::optional<ContextValue> value = Of(initial);
  // Each use of the alias would make another.
  if (value && value->step == Step::kNewVariable) return std::nullopt;
  if (!value || value->step != Step::kNone) return value;

  const QualType given = Strip(initial)->getType();
  const bool same_type =
      type->isDependentType() ||
      unit_->ast().hasSameUnqualifiedType(type.getNonReferenceType(), given);
  bool replaceable = false;
  switch (value->site.kind) {
    case Kind::kPointer:
      replaceable =
          type->isPointerType() &&
          (same_type || (IsDense(type) && IsConst(type) == IsConst(given)));
      break;
    case Kind::kReference:
    case Kind::kDeviceContext:
      replaceable = type->isReferenceType();
      break;
    case Kind::kAttribute:
      // A read that may throw must stay where it is.
      replaceable =
          same_type && (!value->kept_type ||
                        value->site.type.Is(AttributeType::Element::kFloat));
      value->kept_type.reset();
      break;
    case Kind::kList:
    case Kind::kPlace:
    case Kind::kString:
    case Kind::kConstant:
      replaceable = same_type;
      break;
    default:
      break;
  }
  return replaceable ? value : std::nullopt;
}

std::optional<ContextValue> ContextValues::OfContextCall(
    const Call& call) const {
  if (call.name == "GetPlace") return Complete(Kind::kPlace);
  if (call.name == "op" || call.name == "GetOp")
    return ContextValue{Step::kOperator};
  // What a helper makes there outlives that helper.
  if (call.name == "scope" && function_.getNameAsString() == "Compute")
    return ContextValue{Step::kScope};
  if (call.name == "IsRuntime") return Complete(Kind::kIsRuntime);
  if (call.name == "Type") return Complete(Kind::kOpType);
  if (call.name == "Attrs" &&
      IsClass(context_->getType(), "framework::InferShapeContext"))
    return ContextValue{Step::kAttributes};
  if (call.name == "Attr") return OfAttribute(call);
  if (call.name == "cuda_device_context")
    return Complete(Kind::kDeviceContext, {},
                    ContextType::Of(Backend::kGpu).spelling);
  if (call.name == "AllocateTmpTensor" && !call.template_arguments.empty()) {
    ContextValue value = Complete(Kind::kTemporary);
    value.kept_type = call.template_arguments[0];
    value.kept = call.arguments;
    return value;
  }
  if (call.name == "device_context") {
    ContextValue value = Complete(Kind::kDeviceContext);
    if (!call.template_arguments.empty())
      value.context_type = call.template_arguments[0];
    return value;
  }
  if (StringRef(call.name).ends_with("NameByIdx")) {
    const std::optional<std::string> position =
        constants_.String(call.expression);
    return position ? std::optional(
                          ContextValue{Step::kName, {{}, {}, {kIn, *position}}})
                    : std::nullopt;
  }

  const std::optional<std::string> name =
      call.arguments.empty() ? std::nullopt
                             : constants_.String(call.arguments[0]);
  if (!name) return std::nullopt;
  if (call.name == "HasAttr")
    return Complete(Kind::kHasAttribute, {Argument::Kind::kAttribute, *name});
  return OfSlotCall(call, *name,
                    call.arguments.size() > 1
                        ? constants_.String(call.arguments[1])
                        : std::nullopt);
}

std::optional<ContextValues::SlotChoice> ContextValues::OfChosenSlot(
    const Expr& expression) const {
  const std::optional<Call> call = AsCall(&expression);
  const std::optional<ContextValue> object =
      call && call->object != nullptr && !call->arguments.empty()
          ? Of(call->object)
          : std::nullopt;
  if (!object || object->step != Step::kContext) return std::nullopt;
  const std::optional<std::string> first =
      constants_.String(call->arguments[0]);
  const std::optional<std::string> second =
      call->arguments.size() > 1 ? constants_.String(call->arguments[1])
                                 : std::nullopt;
  if (first && (second || !StringRef(call->name).starts_with("Share")))
    return std::nullopt;
  SlotChoice choice{call->arguments[first ? 1 : 0]};
  const auto names = PossibleNames(choice.chooser, function_, *unit_);
  if (!names || !OnlyNames(choice.chooser)) return std::nullopt;
  for (const std::string& name : *names) {
    const std::optional<ContextValue> value =
        first ? OfSlotCall(*call, *first, name)
              : OfSlotCall(*call, name, second);
    if (name.empty() || !value ||
        llvm::none_of(std::array{Kind::kPresent, Kind::kDims, Kind::kSetDims,
                                 Kind::kShareDims, Kind::kShareLoD},
                      [&value](Kind each) { return value->Is(each); }))
      return std::nullopt;
    choice.values[name] = *value;
  }
  return choice;
}

std::optional<ContextValue> ContextValues::OfAttribute(const Call& call) const {
  const std::optional<std::string> name = constants_.String(call.arguments[0]);
  const AttributeType type = AttributeTypeOf(call.TypeArgument(), unit_->ast());
  // In Attr<T>, some of a kernel's types may not be the attribute's.
  const bool is_parameter =
      !call.TypeArgument().isNull() &&
      call.TypeArgument()->getAs<SubstTemplateTypeParmType>() != nullptr;
  if (name && (type.is_known() || is_parameter)) {
    ContextValue value =
        ReadAs(Kind::kAttribute, {Argument::Kind::kAttribute, *name}, type);
    if (is_parameter) value.kept_type = call.template_arguments[0];
    return value;
  }
  if (!type.is_known()) return std::nullopt;
  if (const auto listed = AsListedAttribute(call.arguments[0], function_)) {
    ContextValue value =
        ReadAs(Kind::kListedAttribute, kListedAttributes, type.List());
    value.site.text = listed->index;
    return value;
  }
  auto names = PossibleNames(call.arguments[0], function_, *unit_);
  if (names) names->erase("");
  if (!names || names->empty()) return std::nullopt;
  ContextValue value = Complete(Kind::kChosenAttribute);
  value.kept_type = call.template_arguments[0];
  value.kept = call.arguments;
  for (const std::string& each : *names) {
    value.candidates[each] = DeclaredType(each, unit_->facts());
    // A CUDA file has no OpMaker. The operator's own file tells the type.
    if (!value.candidates[each].is_known() && !unit_->facts().operators.empty())
      return std::nullopt;
  }
  return value;
}

std::optional<ContextValue> ContextValues::OfMemberCall(
    const Call& call, ContextValue object) const {
  const Argument& slot = object.site.argument;
  const bool takes_first = call.name == "front" ||
                           ((call.name == "operator[]" || call.name == "at") &&
                            constants_.Integer(call.arguments[0]) == 0);
  switch (object.step) {
    case Step::kOperator: {
      // Its Input and Output give names, and the others what the context's
      // give.
      Call same = call;
      if (call.name == "Input" || call.name == "Output") same.name += "Name";
      const bool is_shared =
          llvm::is_contained({"Attr", "HasAttr", "Type", "Inputs", "Outputs",
                              "InputName", "OutputName"},
                             same.name);
      return is_shared ? OfContextCall(same) : std::nullopt;
    }
    case Step::kAttributes:
      return call.name == "Get" ? OfAttribute(call) : std::nullopt;
    case Step::kScope:
      if (call.name == "Var" && call.arguments.empty())
        return ContextValue{Step::kNewVariable};
      break;
    case Step::kNewVariable: {
      const TensorKind kind = TensorKindOf(call.TypeArgument());
      if (call.name != "GetMutable" || kind == TensorKind::kArray ||
          kind == TensorKind::kOther)
        break;
      return Asking(
          Kind::kScratch, {}, false,
          kind == TensorKind::kRows ? TensorClass::kRows : TensorClass::kDense);
    }
    case Step::kVariable:
      return OfVariableCall(call, slot);
    case Step::kVarPointers:
      if (takes_first) return ContextValue{Step::kVarPointer, object.site};
      break;
    case Step::kVarTypes:
      if (takes_first) return ContextValue{Step::kVarType, object.site};
      break;
    case Step::kNames:
      if (takes_first) return ContextValue{Step::kName, object.site};
      [[fallthrough]];
    case Step::kVariableList:
      if (call.name == "size" || call.name == "empty")
        return Complete(
            call.name == "size" ? Kind::kListSize : Kind::kListEmpty, slot);
      break;
    default:
      break;
  }
  return std::nullopt;
}

std::optional<ContextValue> ContextValues::OfComparison(
    const BinaryOperator& comparison) const {
  if (!comparison.isEqualityOp()) return std::nullopt;
  const bool equal = comparison.getOpcode() == BO_EQ;
  for (const auto& [one, other] :
       {std::pair(comparison.getLHS(), comparison.getRHS()),
        std::pair(comparison.getRHS(), comparison.getLHS())}) {
    const std::optional<ContextValue> value = Of(one);
    if (!value) continue;
    const bool is_null = isa<CXXNullPtrLiteralExpr, GNUNullExpr>(Strip(other));
    if (is_null &&
        (value->Is(Kind::kPointer) || value->step == Step::kVariable)) {
      return Complete(equal ? Kind::kAbsent : Kind::kPresent,
                      value->site.argument);
    }
    const auto* enumerator = dyn_cast<DeclRefExpr>(Strip(other));
    if (value->step != Step::kVarType || enumerator == nullptr) continue;
    const StringRef type = enumerator->getDecl()->getName();
    if (type.ends_with("LOD_TENSOR_ARRAY")) return NoArray(!equal);
    const bool is_rows = type.ends_with("SELECTED_ROWS");
    if (is_rows || type.ends_with("LOD_TENSOR"))
      return Asking(Kind::kIsVarType, value->site.argument, !equal,
                    is_rows ? TensorClass::kRows : TensorClass::kDense);
  }
  return std::nullopt;
}

}  // namespace fluid2phi
