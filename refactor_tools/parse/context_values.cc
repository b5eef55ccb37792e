#include "parse/context_values.h"

namespace fluid2phi {
namespace {

using namespace clang;
using Kind = Site::Kind;
using Step = ContextValue::Step;
constexpr auto kIn = Argument::Kind::kInput;
constexpr auto kOut = Argument::Kind::kOutput;

// A member of a context whose first argument names a slot.
struct SlotMember {
  llvm::StringRef name;
  Argument::Kind side;
  Step step;
  Kind kind = Kind::kPointer;
  const char* text = "";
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
    {"HasInputs", kIn, Step::kNone, Kind::kPresent, "all"},
    {"HasOutputs", kOut, Step::kNone, Kind::kPresent, "all"},
    {"GetInputDim", kIn, Step::kNone, Kind::kDims},
    {"GetInputsDim", kIn, Step::kNone, Kind::kListDims},
    {"SetOutputDim", kOut, Step::kNone, Kind::kSetDims},
    {"SetOutputsDim", kOut, Step::kNone, Kind::kSetListDims},
    {"ShareDim", kIn, Step::kNone, Kind::kShareDims},
    {"ShareLoD", kIn, Step::kNone, Kind::kShareLoD},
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

bool IsDense(QualType type) {
  return DerivesFromEither(type, "framework::Tensor");
}

bool IsConst(QualType type) {
  type = type.getNonReferenceType();
  return (type->isPointerType() ? type->getPointeeType() : type)
      .isConstQualified();
}

}  // namespace

ContextValues::ContextValues(const FunctionDecl& function,
                             const std::set<uint32_t>& kept_aliases, Unit* unit)
    : context_(ContextParameter(function)),
      constants_(function),
      kept_aliases_(kept_aliases),
      unit_(unit) {}

std::optional<ContextValue> ContextValues::Of(const Expr* expression) const {
  expression = Strip(expression);
  if (const VarDecl* variable = NamedVariable(expression)) {
    return variable == context_ ? ContextValue{Step::kContext}
                                : OfAlias(*variable);
  }
  if (const auto* comparison = dyn_cast<BinaryOperator>(expression))
    return OfComparison(*comparison);
  if (const auto* unary = dyn_cast<UnaryOperator>(expression)) {
    std::optional<ContextValue> operand = Of(unary->getSubExpr());
    if (!operand) return std::nullopt;
    const bool is_pointer =
        operand->Is(Kind::kPointer) || operand->step == Step::kVariable;
    if (unary->getOpcode() == UO_LNot && is_pointer)
      return Complete(Kind::kAbsent, operand->site.argument);
    if (unary->getOpcode() != UO_Deref) return std::nullopt;
    if (operand->step == Step::kContext) return operand;
    const bool is_input =
        operand->Is(Kind::kPointer) && operand->site.argument.kind == kIn;
    return is_input ? std::optional(
                          Complete(Kind::kReference, operand->site.argument))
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
  if (call->name == "paddle::framework::GradVarName") {
    const std::optional<std::string> name = constants_.String(expression);
    return name ? std::optional(Complete(Kind::kString, {}, *name))
                : std::nullopt;
  }
  if (call->object == nullptr) return std::nullopt;
  if (call->name == "Type" && isa<CXXThisExpr>(Strip(call->object)) &&
      DerivesFrom(call->object->getType(), "framework::OperatorBase"))
    return Complete(Kind::kOpType);
  std::optional<ContextValue> object = Of(call->object);
  if (!object) return std::nullopt;
  return object->step == Step::kContext
             ? OfContextCall(*call)
             : OfMemberCall(*call, std::move(*object));
}

std::optional<ContextValue> ContextValues::OfAlias(
    const VarDecl& variable) const {
  if (!variable.hasLocalStorage() || variable.isImplicit() ||
      variable.getLocation().isMacroID() ||
      kept_aliases_.count(
          unit_->sources().getFileOffset(variable.getLocation())) > 0) {
    return std::nullopt;
  }
  const QualType type = variable.getType();
  const Expr* initial = constants_.InitialValue(variable);
  if (initial == nullptr || NamedVariable(initial) == &variable)
    return std::nullopt;
  std::optional<ContextValue> value = Of(initial);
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
    case Kind::kList:
    case Kind::kAttribute:
    case Kind::kPlace:
    case Kind::kString:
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
  if (call.name == "IsRuntime") return Complete(Kind::kIsRuntime);
  if (call.name == "Type") return Complete(Kind::kOpType);
  if (call.name == "Attrs" &&
      IsClass(context_->getType(), "framework::InferShapeContext"))
    return ContextValue{Step::kAttributes};
  if (call.name == "Attr") return OfAttribute(call);
  if (call.name == "cuda_device_context")
    return Complete(Kind::kDeviceContext, {}, "phi::GPUContext");
  if (call.name == "device_context") {
    ContextValue value = Complete(Kind::kDeviceContext);
    if (!call.template_arguments.empty())
      value.context_type = call.template_arguments[0];
    return value;
  }
  if (llvm::StringRef(call.name).ends_with("NameByIdx")) {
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
  const auto* member = llvm::find_if(
      kSlotMembers,
      [&call](const SlotMember& each) { return each.name == call.name; });
  if (member == std::end(kSlotMembers)) return std::nullopt;
  if (!call.template_arguments.empty() && !IsDense(call.TypeArgument()))
    return std::nullopt;

  ContextValue value =
      Complete(member->kind, {member->side, *name}, member->text);
  value.step = member->step;
  value.kept.assign(call.arguments.begin() + 1, call.arguments.end());
  if (value.Is(Kind::kShareDims) || value.Is(Kind::kShareLoD)) {
    const std::optional<std::string> target =
        constants_.String(value.kept.front());
    if (!target) return std::nullopt;
    value.site.source = std::exchange(value.site.argument, {kOut, *target});
    value.kept.erase(value.kept.begin());
  }
  return value;
}

std::optional<ContextValue> ContextValues::OfAttribute(const Call& call) const {
  const std::optional<std::string> name = constants_.String(call.arguments[0]);
  const std::string type = AttributeTypeName(call.TypeArgument(), unit_->ast());
  if (!name || type.empty()) return std::nullopt;
  return Complete(Kind::kAttribute, {Argument::Kind::kAttribute, *name}, type);
}

std::optional<ContextValue> ContextValues::OfMemberCall(
    const Call& call, ContextValue object) const {
  const Argument& slot = object.site.argument;
  const bool takes_first = call.name == "front" ||
                           ((call.name == "operator[]" || call.name == "at") &&
                            constants_.Integer(call.arguments[0]) == 0);
  switch (object.step) {
    case Step::kAttributes:
      return call.name == "Get" ? OfAttribute(call) : std::nullopt;
    case Step::kVariable:
      if (!IsDense(call.TypeArgument())) break;
      if (call.name == "Get" && slot.kind == kIn)
        return Complete(Kind::kReference, slot);
      if (call.name == "GetMutable") return Complete(Kind::kPointer, slot);
      break;
    case Step::kVarTypes:
      if (takes_first) return ContextValue{Step::kVarType, object.site};
      break;
    case Step::kNames:
      if (takes_first) return ContextValue{Step::kName, object.site};
      [[fallthrough]];
    case Step::kVariableList:
      if (call.name == "size") return Complete(Kind::kListSize, slot);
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
    const llvm::StringRef type = enumerator->getDecl()->getName();
    const std::string test = type.ends_with("LOD_TENSOR") ? "is_dense"
                             : type.ends_with("SELECTED_ROWS")
                                 ? "is_selected_rows"
                                 : "";
    if (!test.empty())
      return Complete(Kind::kIsVarType, value->site.argument,
                      (equal ? "" : "!") + test);
  }
  return std::nullopt;
}

}  // namespace fluid2phi
