// InferShape becomes the InferMeta, which must also set the outputs' types.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "facts/api_table.h"
#include "facts/diagnostic_ids.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "plan/frame.h"
#include "plan/operator_plan.h"

namespace fluid2phi {
namespace {

using absl::StrCat;
using TypeKind = SlotType::Kind;

// Empty if the kernels give the output no one type that an InferMeta could
// name.
std::optional<SlotType> TypeOfOutput(const Program& program,
                                     const OperatorPlan& plan,
                                     const Parameter& output) {
  std::set<SlotType> types;
  bool is_touched = false;
  for (const auto& [backend, kernel] : plan.kernels) {
    const KernelFacts& facts = *kernel.facts;
    if (!kernel.function && plan.HasPortedKernel()) continue;
    if (program.FunctionAt(facts.compute) == nullptr) return std::nullopt;
    const auto found = facts.slot_types.find(output.argument);
    if (found != facts.slot_types.end()) types.insert(found->second);
    is_touched |=
        NeedsOf(program, facts.compute.file, *program.FunctionAt(facts.compute))
            .arguments.count(output.argument) > 0;
  }
  if (types.empty() &&
      (!is_touched || absl::EndsWith(output.argument.name, "@GRAD")))
    return SlotType();
  if (types.size() != 1) return std::nullopt;
  const SlotType& type = *types.begin();
  if (type.kind == TypeKind::kVarious || type.names.size() > 1)
    return std::nullopt;
  return type;
}

// The argument whose type the output takes; no name if that is a constant.
Argument SourceOf(const SlotType& type, const OperatorPlan& plan) {
  if (type.kind == TypeKind::kFixed) return {};
  if (type.kind != TypeKind::kLikeInput) return plan.signature.data_type;
  const Parameter* input =
      plan.signature.Find({Argument::Kind::kInput, *type.names.begin()});
  return input == nullptr || input->nullable ? plan.signature.data_type
                                             : input->argument;
}

std::string TypeExpression(const SlotType& type, const Frame& frame,
                           const OperatorPlan& plan, Rendering* code) {
  if (type.kind == TypeKind::kFixed)
    return "phi::DataType::" + llvm::StringRef(*type.names.begin()).upper();
  std::string expression = plan.facts->kernel_type.name;
  if (const Parameter* source = frame.Find(SourceOf(type, plan))) {
    if (source->is_attribute()) code->includes.insert(header::kDataTypeUtils);
    expression =
        source->is_attribute()
            ? StrCat("phi::TransToPhiDataType(", source->name, ")")
            : source->name + (source->list ? ".at(0)->dtype()" : ".dtype()");
  }
  if (type.kind != TypeKind::kRealOfKernelType) return expression;
  code->includes.insert("\"paddle/phi/common/type_traits.h\"");
  return StrCat("phi::dtype::ToReal(", expression, ")");
}

std::string SetType(const Parameter& output, const std::string& type) {
  if (output.list) {
    return StrCat("for (phi::MetaTensor* each : ", output.name,
                  ") {\nif (each != nullptr) each->set_dtype(", type,
                  ");\n}\n");
  }
  return StrCat(
      output.nullable ? StrCat("if (", output.name, " != nullptr) ") : "",
      output.name, "->set_dtype(", type, ");\n");
}

}  // namespace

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

void PlanInferMeta(const Program& program, const OutputTypes& types,
                   Carrier* carrier, OperatorPlan* plan) {
  const std::string& file = plan->facts->infer_shape.file;
  const ContextFunction* original =
      program.FunctionAt(plan->facts->infer_shape);
  if (original == nullptr) {
    plan->problems.push_back(
        {plan->where, id::kInMacro,
         "its InferShape is written by a macro, or defined in another file"});
    return;
  }

  const Needs needs = NeedsOf(program, file, *original);
  std::set<Argument> read;
  for (const auto& need : needs.arguments) {
    if (const Parameter* parameter = plan->signature.Find(need.first))
      read.insert(parameter->argument);
  }
  for (const Parameter& output :
       plan->signature.OfKind(Argument::Kind::kOutput)) {
    const auto type = types.find(output.argument);
    if (type == types.end()) {
      plan->problems.push_back(
          {plan->where, id::kOutputDtype,
           "the kernel does not show one type for output " +
               output.argument.name});
      return;
    }
    read.insert({output.argument, SourceOf(type->second, *plan)});
  }

  InferMetaPlan infer_meta{
      {plan->unit, {file, original->body}}, {}, needs.meta_config};
  llvm::copy_if(
      plan->signature.parameters, std::back_inserter(infer_meta.parameters),
      [&read](const Parameter& each) { return read.count(each.argument) > 0; });
  const Frame frame = Frame::ForEntry(program, file, *original, plan->name,
                                      plan->signature, infer_meta.parameters);
  Function& function = infer_meta.function;
  function.code = RenderBody(program, function.origin, {plan->unit->backend},
                             frame.BodyEdits());

  std::string typing;
  for (const Parameter& output : frame.parameters()) {
    if (output.is_output())
      typing += SetType(output, TypeExpression(types.at(output.argument), frame,
                                               *plan, &function.code));
  }
  const SourceText& text = program.Text(file);
  const bool returns_early = llvm::any_of(
      text.Tokens(original->body),
      [&](const Token& token) { return text.Text(token) == "return"; });
  const std::string statements = llvm::StringRef(function.code.text)
                                     .drop_front()
                                     .drop_back()
                                     .trim()
                                     .str() +
                                 "\n";
  function.code.text =
      StrCat("(", frame.ParameterList(""), ") {\n",
             returns_early ? typing + statements : statements + typing, "}");
  function.comment =
      text.CommentsIn(text.CommentsBefore(original->whole.begin));
  if (Complete(carrier, &function, plan))
    plan->infer_meta = std::move(infer_meta);
}

}  // namespace fluid2phi
