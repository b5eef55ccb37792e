#include "port/emit/registrations.h"

#include "api/headers.h"
#include "base/quoting.h"
#include "port/plan/output_types.h"

namespace fluid2phi {
namespace {

std::vector<std::string> DeclareAll(const std::vector<Parameter>& parameters,
                                    Flavour flavour, CppFile* file) {
  std::vector<std::string> declared;
  declared.reserve(parameters.size());
  for (const Parameter& parameter : parameters)
    declared.push_back(Declare(parameter, flavour, &file->includes));
  return declared;
}

// Empty where the kernel's own type, which the registration assumes, is right.
std::string DefinedType(const SlotType& type, const Signature& signature) {
  switch (type.kind) {
    case SlotType::Kind::kKernelType:
      return "";
    case SlotType::Kind::kLikeInput:
      if (signature.type_sources.size() == 1 &&
          *type.names.begin() == signature.data_type().name)
        return "";
      break;
    case SlotType::Kind::kFixed:
      if (type.names.size() == 1) return DataTypeConstant(*type.names.begin());
      break;
    default:
      break;
  }
  return "phi::DataType::UNDEFINED";
}

// For a slot whose elements the kernel was not seen to touch.
std::string AssumedType(const Argument& slot, const OperatorPlan& plan) {
  const bool is_plain =
      plan.facts->kernel_type.conversion == Conversion::kNone &&
      plan.facts->kernel_type.choices.size() == 1;
  return is_plain && (slot == plan.signature.data_type() ||
                      StringRef(slot.name).ends_with("@GRAD"))
             ? ""
             : "phi::DataType::UNDEFINED";
}

std::string MappedName(const Parameter& parameter) {
  std::string text;
  for (const auto& [slot, list] : parameter.choice != nullptr
                                      ? parameter.choice->sources
                                      : std::vector<ValueSource>()) {
    const std::string name = CppString(slot.name);
    StrAppend(&text, list ? "ctx.InputSize(" : "ctx.HasInput(", name,
              list ? ") > 0 ? " : ") ? ", name, " : ");
  }
  return text + CppString(parameter.argument.name);
}

std::string IsRows(const Parameter& slot) {
  return StrCat("ctx.IsSelectedRows", slot.is_input() ? "Input(" : "Output(",
                CppString(slot.argument.name), ")");
}

}  // namespace

std::string InferMetaName(const OperatorPlan& plan) {
  return CamelCase(plan.name) + "InferMeta";
}

std::string KernelSignature(const std::string& op,
                            const std::vector<Parameter>& parameters) {
  std::map<Argument::Kind, std::vector<std::string>> names;
  for (const Parameter& parameter : parameters)
    names[parameter.argument.kind].push_back(MappedName(parameter));
  return StrCat("return phi::KernelSignature(", CppString(op), ", {",
                StrJoin(names[Argument::Kind::kInput], ", "), "}, {",
                StrJoin(names[Argument::Kind::kAttribute], ", "), "}, {",
                StrJoin(names[Argument::Kind::kOutput], ", "), "});\n");
}

std::string KernelMapping(const OperatorPlan& plan) {
  std::string text;
  for (const Parameter& slot : plan.signature.parameters) {
    if (!slot.must_be_dense() || plan.infer_meta) continue;
    StrAppend(&text, "PADDLE_ENFORCE_EQ(", IsRows(slot),
              ", false, common::", slot.dense_error, "(",
              CppString(slot.name + " must be a dense tensor."), "));\n");
  }
  for (const auto& [suffix, signature] : plan.sparse_variants) {
    std::vector<std::string> tests;
    for (const auto& [slot, dense] :
         llvm::zip(signature.parameters, plan.signature.parameters)) {
      if (slot.tensor_class != dense.tensor_class)
        tests.push_back(IsRows(slot));
    }
    StrAppend(&text, "if (", StrJoin(tests, " && "), ") {\n",
              KernelSignature(plan.name + suffix, signature.parameters), "}\n");
  }
  return text + KernelSignature(plan.name, plan.signature.parameters);
}

std::string SparseKernelName(const OperatorPlan& plan,
                             const SparseVariant& variant) {
  return CamelCase(plan.name + variant.suffix) + "Kernel";
}

std::string ShapesFromLodName(const OperatorPlan& plan) {
  return CamelCase(plan.name) + "ShapesFromLod";
}

std::string ShapesFromLodHead(const OperatorPlan& plan, CppFile* file) {
  file->includes.insert(header::kDenseTensor);
  return StrCat(
      "void ", ShapesFromLodName(plan), "(",
      StrJoin(DeclareAll(plan.infer_meta->parameters, Flavour::kKernel, file),
              ", "),
      ")");
}

std::string InferMetaStem(const OperatorPlan& plan) {
  return StrCat("infermeta/", plan.name, "_infermeta");
}

std::string MappingPath(const OperatorPlan& plan) {
  return StrCat("compat/", plan.name, "_sig.cc");
}

CppFile DeclareKernel(const OperatorPlan& plan, CppFile file) {
  const auto declare = [&file](const std::string& name,
                               const Signature& signature) {
    std::vector<std::string> parameters =
        DeclareAll(signature.parameters, Flavour::kKernel, &file);
    parameters.insert(parameters.begin(), "const Context& dev_ctx");
    file.pieces.push_back(
        {{},
         StrCat("template <typename T, typename Context>\nvoid ", name, "(",
                StrJoin(parameters, ", "), ");")});
  };
  file.includes.insert(header::kDenseTensor);
  declare(plan.kernel_name, plan.signature);
  for (const SparseVariant& variant : plan.sparse_variants)
    declare(SparseKernelName(plan, variant), variant.signature);
  return file;
}

CppFile DeclareInferMeta(const OperatorPlan& plan,
                         const InferMetaPlan& infer_meta, CppFile file) {
  std::vector<std::string> parameters =
      DeclareAll(infer_meta.parameters, Flavour::kInferMeta, &file);
  if (infer_meta.takes_config)
    parameters.emplace_back("phi::MetaConfig config = phi::MetaConfig()");
  file.includes.insert(header::kMetaTensor);
  file.pieces.push_back({{},
                         StrCat("void ", InferMetaName(plan), "(",
                                StrJoin(parameters, ", "), ");")});
  if (!infer_meta.shapes_from_lod.empty()) {
    const std::string head = ShapesFromLodHead(plan, &file);
    file.pieces.push_back(
        {{},
         StrCat("// Sets the sizes that the InferMeta cannot know.\n", head,
                ";")});
  }
  return file;
}

CppFile MapArguments(const OperatorPlan& plan,
                     const std::string& port_namespace, CppFile file) {
  const std::string for_meta =
      plan.infer_meta ? KernelSignature(plan.name, plan.infer_meta->parameters)
                      : "";
  std::string body =
      plan.infer_meta && plan.infer_meta_alone ? for_meta : KernelMapping(plan);
  if (plan.infer_meta && body != for_meta)
    body.insert(0, StrCat("if (ctx.IsForInferShape()) {\n", for_meta, "}\n"));
  if (StringRef(body).contains("PADDLE_ENFORCE"))
    file.includes.insert(header::kEnforce);
  const std::string name = CamelCase(plan.name) + "OpArgumentMapping";
  file.includes.insert("\"paddle/phi/core/compat/op_utils.h\"");
  file.pieces.push_back(
      {{},
       StrCat("phi::KernelSignature ", name,
              "(const phi::ArgumentMappingContext& ",
              StringRef(body).contains("ctx.") ? "ctx" : "/*ctx*/", ") {\n",
              body, "}")});
  file.registration = StrCat("PD_REGISTER_ARG_MAPPING_FN(", plan.name, ", ",
                             port_namespace, "::", name, ");\n");
  return file;
}

std::string RegisterKernel(const OperatorPlan& plan, Backend backend,
                           const std::string& port_namespace) {
  const KernelFacts& kernel = *plan.kernels.at(backend).facts;
  std::string definitions;
  for (const auto& [kind, accessor] :
       {std::pair(Argument::Kind::kInput, "InputAt"),
        std::pair(Argument::Kind::kOutput, "OutputAt")}) {
    const std::vector<Parameter> slots = plan.signature.OfKind(kind);
    for (size_t i = 0; i < slots.size(); ++i) {
      const auto type = kernel.slot_types.find(slots[i].argument);
      const std::string dtype = type == kernel.slot_types.end()
                                    ? AssumedType(slots[i].argument, plan)
                                    : DefinedType(type->second, plan.signature);
      if (!dtype.empty())
        StrAppend(&definitions, "\nkernel->", accessor, "(", i,
                  ").SetDataType(", dtype, ");");
      if (slots[i].is_input() &&
          plan.facts->LeavesOnDevice(slots[i].argument.name))
        StrAppend(&definitions, "\nkernel->InputAt(", i,
                  ").SetBackend(phi::Backend::ALL_BACKEND);");
    }
  }
  const auto registration = [&](const std::string& name,
                                const std::string& function) {
    return StrCat("PD_REGISTER_KERNEL(", name,
                  backend == Backend::kCpu ? ", CPU" : ", GPU",
                  ", ALL_LAYOUT, ", port_namespace, "::", function, ", ",
                  StrJoin(kernel.element_types, ", "), ") {", definitions,
                  definitions.empty() ? "" : "\n", "}\n");
  };
  std::string text = registration(plan.name, plan.kernel_name);
  for (const SparseVariant& variant : plan.sparse_variants)
    StrAppend(&text, "\n",
              registration(plan.name + variant.suffix,
                           SparseKernelName(plan, variant)));
  return text;
}

}  // namespace fluid2phi
