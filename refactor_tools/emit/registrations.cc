#include "emit/registrations.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "facts/api_table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "text/quoting.h"

namespace fluid2phi {
namespace {

using absl::StrCat;
using absl::StrJoin;

std::vector<std::string> DeclareAll(const std::vector<Parameter>& parameters,
                                    Flavour flavour, CppFile* file) {
  std::vector<std::string> declared;
  for (const Parameter& parameter : parameters) {
    const llvm::StringRef text =
        declared.emplace_back(Declare(parameter, flavour));
    if (text.contains("std::string")) file->includes.insert("<string>");
    if (text.contains("std::vector")) file->includes.insert("<vector>");
    if (text.contains("paddle::optional"))
      file->includes.insert("\"paddle/utils/optional.h\"");
  }
  return declared;
}

// Empty where the kernel's own type, which the registration assumes, is right.
std::string DefinedType(const SlotType& type, const Signature& signature) {
  switch (type.kind) {
    case SlotType::Kind::kKernelType:
      return "";
    case SlotType::Kind::kLikeInput:
      if (*type.names.begin() == signature.data_type.name) return "";
      break;
    case SlotType::Kind::kFixed:
      if (type.names.size() == 1)
        return "phi::DataType::" + llvm::StringRef(*type.names.begin()).upper();
      break;
    default:
      break;
  }
  return "phi::DataType::UNDEFINED";
}

// For a slot whose elements the kernel was not seen to touch.
std::string AssumedType(const Argument& slot, const Signature& signature) {
  return slot == signature.data_type ||
                 llvm::StringRef(slot.name).ends_with("@GRAD")
             ? ""
             : "phi::DataType::UNDEFINED";
}

}  // namespace

std::string InferMetaName(const OperatorPlan& plan) {
  return CamelCase(plan.name) + "InferMeta";
}

std::string KernelSignature(const std::string& op,
                            const std::vector<Parameter>& parameters) {
  std::map<Argument::Kind, std::vector<std::string>> names;
  for (const Parameter& parameter : parameters)
    names[parameter.argument.kind].push_back(
        CppString(parameter.argument.name));
  return StrCat("return phi::KernelSignature(", CppString(op), ", {",
                StrJoin(names[Argument::Kind::kInput], ", "), "}, {",
                StrJoin(names[Argument::Kind::kAttribute], ", "), "}, {",
                StrJoin(names[Argument::Kind::kOutput], ", "), "});\n");
}

std::string InferMetaStem(const OperatorPlan& plan) {
  return StrCat("infermeta/", plan.name, "_infermeta");
}

std::string MappingPath(const OperatorPlan& plan) {
  return StrCat("compat/", plan.name, "_sig.cc");
}

CppFile DeclareKernel(const OperatorPlan& plan, CppFile file) {
  std::vector<std::string> parameters =
      DeclareAll(plan.signature.parameters, Flavour::kKernel, &file);
  parameters.insert(parameters.begin(), "const Context& dev_ctx");
  file.includes.insert(header::kDenseTensor);
  file.pieces.push_back(
      {{},
       StrCat("template <typename T, typename Context>\nvoid ",
              plan.kernel_name, "(", StrJoin(parameters, ", "), ");")});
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
  return file;
}

CppFile MapArguments(const OperatorPlan& plan,
                     const std::string& port_namespace, CppFile file) {
  std::string body =
      KernelSignature(plan.name, plan.infer_meta && plan.infer_meta_alone
                                     ? plan.infer_meta->parameters
                                     : plan.signature.parameters);
  const bool differs =
      plan.infer_meta && !plan.infer_meta_alone &&
      plan.infer_meta->parameters.size() != plan.signature.parameters.size();
  if (differs)
    body.insert(
        0,
        StrCat("if (ctx.IsForInferShape()) {\n",
               KernelSignature(plan.name, plan.infer_meta->parameters), "}\n"));
  const std::string name = CamelCase(plan.name) + "OpArgumentMapping";
  file.includes.insert("\"paddle/phi/core/compat/op_utils.h\"");
  file.pieces.push_back(
      {{},
       StrCat("phi::KernelSignature ", name,
              "(const phi::ArgumentMappingContext& ",
              differs ? "ctx" : "/*ctx*/", ") {\n", body, "}")});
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
      const std::string dtype =
          type == kernel.slot_types.end()
              ? AssumedType(slots[i].argument, plan.signature)
              : DefinedType(type->second, plan.signature);
      if (!dtype.empty())
        absl::StrAppend(&definitions, "\nkernel->", accessor, "(", i,
                        ").SetDataType(", dtype, ");");
    }
  }
  return StrCat("PD_REGISTER_KERNEL(", plan.name,
                backend == Backend::kCpu ? ", CPU" : ", GPU", ", ALL_LAYOUT, ",
                port_namespace, "::", plan.kernel_name, ", ",
                StrJoin(kernel.element_types, ", "), ") {", definitions,
                definitions.empty() ? "" : "\n", "}\n");
}

}  // namespace fluid2phi
