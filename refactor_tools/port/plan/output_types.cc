// The element types of an operator's outputs, which fluid left to the kernel.
#include "port/plan/output_types.h"

#include "absl/strings/match.h"
#include "api/headers.h"

namespace fluid2phi {
namespace {

using TypeKind = SlotType::Kind;

// A kernel's code cannot tell which argument its type is taken from.
SlotType Confirmed(SlotType type, const OperatorPlan& plan) {
  if (type.kind != TypeKind::kByKernelType) return type;
  const KernelSelection& selection = plan.facts->kernel_type;
  const bool is_its_source =
      selection.choices.size() == 1 && selection.promoted_by.empty() &&
      selection.conversion == Conversion::kNone &&
      type.names.count(plan.signature.data_type().name) > 0;
  if (!type.names.empty() && !is_its_source) return {TypeKind::kVarious};
  type.names.clear();
  return type.cases.empty() ? SlotType() : type;
}

// Empty if the kernels give the output no one type that an InferMeta could
// name.
std::optional<SlotType> TypeOfOutput(const Program& program,
                                     const OperatorPlan& plan,
                                     const Parameter& output) {
  std::set<SlotType> types;
  bool is_open = false;
  bool keeps_halves = false;
  for (const auto& [backend, kernel] : plan.kernels) {
    const KernelFacts& facts = *kernel.facts;
    if (!kernel.function && plan.HasPortedKernel()) continue;
    if (program.FunctionAt(facts.compute) == nullptr) return std::nullopt;
    const auto found = facts.slot_types.find(output.argument);
    if (found != facts.slot_types.end()) {
      types.insert(Confirmed(found->second, plan));
      keeps_halves |= found->second.kind == TypeKind::kKernelType &&
                      llvm::any_of(facts.element_types, IsHalfType);
    }
    is_open |= !facts.allocates_own_type &&
               NeedsOf(program, facts).arguments.count(output.argument) > 0;
  }
  if (types.empty() &&
      (!is_open || absl::EndsWith(output.argument.name, "@GRAD")))
    return SlotType();
  // A kernel without half types cannot tell the two apart.
  if (types.count({TypeKind::kWidenedKernelType}) > 0 && !keeps_halves)
    types.erase({TypeKind::kKernelType});
  if (types.size() != 1) return std::nullopt;
  const SlotType& type = *types.begin();
  if (type.kind == TypeKind::kVarious || type.names.size() > 1)
    return std::nullopt;
  return type;
}

bool IsKernelType(const SlotType& type, const OperatorPlan& plan) {
  if (type.kind == TypeKind::kFixed || type.kind == TypeKind::kLikeAttribute ||
      type.kind == TypeKind::kByFlag)
    return false;
  if (type.kind != TypeKind::kLikeInput) return true;
  const Parameter* input =
      plan.signature.Find({Argument::Kind::kInput, *type.names.begin()});
  return input == nullptr || input->nullable;
}

std::string TypeOf(const Parameter& source, bool skips_empty, Rendering* code) {
  if (source.is_attribute()) {
    code->includes.insert(header::kDataTypeUtils);
    return StrCat("phi::TransToPhiDataType(", source.name, ")");
  }
  if (!source.list) return source.name + ".dtype()";
  if (!skips_empty) return source.name + ".at(0)->dtype()";
  code->includes.insert(header::kMetaSupport);
  return StrCat("TypeOfFirstFilled(", source.name, ")");
}

// Picks the type for the kernel's, which is `own`.
std::string ByKernelType(const SlotType& type, const std::string& own) {
  std::map<std::string, std::vector<std::string>> tests;
  const std::string operand =
      absl::StrContains(own, '?') ? "(" + own + ")" : own;
  for (const auto& [element, chosen] : type.cases)
    tests[chosen].push_back(StrCat(operand, " == ", DataTypeConstant(element)));
  std::string expression;
  for (const auto& [chosen, any] : tests)
    StrAppend(&expression, StrJoin(any, " || "), " ? ",
              DataTypeConstant(chosen), " : ");
  return expression + own;
}

}  // namespace

std::string DataTypeConstant(const std::string& name) {
  return "phi::DataType::" + StringRef(name).upper();
}

std::string FallbackOf(const SlotType& type, const OperatorPlan& plan) {
  if (IsKernelType(type, plan)) return plan.signature.constant_type;
  const auto found = type.cases.find("negative");
  return found != type.cases.end() ? DataTypeConstant(found->second) : "";
}

Argument PromoterOf(const SlotType& type, const OperatorPlan& plan) {
  const bool follows_kernel =
      IsKernelType(type, plan) ||
      (type.kind == TypeKind::kLikeInput && plan.facts->casts_to_complex &&
       *type.names.begin() == plan.signature.data_type().name);
  return follows_kernel ? plan.signature.promoted_by : Argument();
}

OutputTypes TypesOfOutputs(const Program& program, const OperatorPlan& plan) {
  OutputTypes types;
  for (const Parameter& output :
       plan.signature.OfKind(Argument::Kind::kOutput)) {
    if (const std::optional<SlotType> type =
            TypeOfOutput(program, plan, output))
      types[output.argument] = *type;
  }
  return types;
}

std::vector<Argument> SourcesOf(const SlotType& type,
                                const OperatorPlan& plan) {
  std::vector<Argument> sources;
  if (type.kind == TypeKind::kLikeAttribute || type.kind == TypeKind::kByFlag ||
      type.kind == TypeKind::kAttributeOrKernelType)
    sources.push_back({Argument::Kind::kAttribute, *type.names.begin()});
  if (!IsKernelType(type, plan)) {
    if (type.kind == TypeKind::kLikeInput)
      sources.push_back({Argument::Kind::kInput, *type.names.begin()});
    return sources;
  }
  llvm::copy_if(plan.signature.type_sources, std::back_inserter(sources),
                [&sources](const Argument& each) {
                  return !llvm::is_contained(sources, each);
                });
  return sources;
}

std::string TypeExpression(const SlotType& type, const FunctionPorter& porter,
                           const OperatorPlan& plan, Rendering* code) {
  if (type.kind == TypeKind::kFixed)
    return DataTypeConstant(*type.names.begin());
  if (type.kind == TypeKind::kByFlag)
    return StrCat(porter.Find(SourcesOf(type, plan).front())->name, " ? ",
                  DataTypeConstant(type.cases.at("true")), " : ",
                  DataTypeConstant(type.cases.at("false")));
  const KernelSelection& selection = plan.facts->kernel_type;
  const bool is_kernels = IsKernelType(type, plan);
  std::string expression = FallbackOf(type, plan);
  const std::vector<Argument> sources = SourcesOf(type, plan);
  for (const Argument& argument : llvm::reverse(sources)) {
    const Parameter& source = *porter.Find(argument);
    const std::string own =
        TypeOf(source, is_kernels && selection.skips_empty, code);
    const std::string is_there = source.is_attribute() ? source.name + " >= 0"
                                 : source.list
                                     ? StrCat("!", source.name, ".empty()")
                                     : source.name + ".initialized()";
    // The operator cannot run then, but a program with it can be built.
    if (expression.empty() && source.optional)
      expression = "phi::DataType::FLOAT32";
    expression = expression.empty()
                     ? own
                     : StrCat(is_there, " ? ", own, " : ", expression);
  }
  if (const Parameter* second = porter.Find(PromoterOf(type, plan))) {
    code->includes.insert(header::kMetaSupport);
    const std::string own = TypeOf(*second, /*skips_empty=*/false, code);
    expression =
        StrCat("PromotedIfComplex(", expression, ", ",
               second->nullable ? StrCat(second->name, ".initialized() ? ", own,
                                         " : phi::DataType::UNDEFINED")
                                : own,
               ")");
  }
  const auto convert = [&](Conversion conversion) {
    code->includes.insert("\"paddle/phi/common/type_traits.h\"");
    expression =
        StrCat("phi::dtype::To", NameOf(conversion), "(", expression, ")");
  };
  if (is_kernels && selection.conversion != Conversion::kNone)
    convert(selection.conversion);
  if (type.kind == TypeKind::kRealOfKernelType) convert(Conversion::kReal);
  if (type.kind == TypeKind::kWidenedKernelType) {
    code->includes.insert(header::kMetaSupport);
    expression = StrCat("WidenedIfHalf(", expression, ")");
  }
  return type.kind == TypeKind::kByKernelType ? ByKernelType(type, expression)
                                              : expression;
}

}  // namespace fluid2phi
