#include "base/quoting.h"
#include "port/emit/project_files.h"
#include "port/emit/registrations.h"

namespace fluid2phi {
namespace {

std::string TypeInYaml(const Parameter& attribute) {
  const ValueChoice* choice = attribute.choice;
  if (choice == nullptr) return attribute.type.Yaml();
  return choice->is_array()
             ? "IntArray"
             : StrCat("Scalar(", choice->attribute_type.Cpp(), ")");
}

// Under "scalar" or "int_array": the slots that may fill each.
std::string ValueTensors(const Signature& signature, bool of_arrays) {
  std::string text;
  for (const Parameter& each : signature.parameters) {
    if (each.choice == nullptr || each.choice->is_array() != of_arrays)
      continue;
    const std::string type = each.choice->attribute_type.Yaml();
    StrAppend(&text, "    ", YamlString(each.name),
              " :\n      data_type : ", type.substr(0, type.find('[')), "\n");
    for (const auto& [slot, list] : each.choice->sources)
      StrAppend(&text, list ? "      tensors_name : " : "      tensor_name : ",
                YamlString(slot.name), "\n");
  }
  return text.empty()
             ? ""
             : StrCat(of_arrays ? "  int_array" : "  scalar", " :\n", text);
}

std::string Arguments(const Signature& signature, bool with_defaults) {
  std::vector<std::string> declared;
  for (const Parameter& each : signature.parameters) {
    if (each.is_output()) continue;
    const std::string type = each.is_attribute() ? TypeInYaml(each)
                             : each.list         ? "Tensor[]"
                                                 : "Tensor";
    declared.push_back(StrCat(type, " ", each.name,
                              with_defaults && !each.default_value.empty()
                                  ? " = " + each.default_value
                                  : ""));
  }
  return StrCat("(", StrJoin(declared, ", "), ")");
}

std::string Outputs(const Signature& signature) {
  std::vector<std::string> declared;
  for (const Parameter& each : signature.OfKind(Argument::Kind::kOutput))
    declared.push_back(
        StrCat(each.list ? "Tensor[](" : "Tensor(", each.name, ")"));
  return StrJoin(declared, ", ");
}

// An argument list needs no quotes unless a default's text would end it early.
std::string Scalar(const std::string& text) {
  return text.find_first_of("#:\\") == std::string::npos ? text
                                                         : YamlString(text);
}

// "{dense, selected_rows -> dense}".
std::string Kinds(const Signature& signature) {
  const auto of = [&signature](Argument::Kind side) {
    return StrJoin(signature.OfKind(side), ", ",
                   [](std::string* out, const Parameter& each) {
                     *out += each.tensor_class == TensorClass::kRows
                                 ? "selected_rows"
                                 : "dense";
                   });
  };
  return StrCat("{", of(Argument::Kind::kInput), " -> ",
                of(Argument::Kind::kOutput), "}");
}

std::string Kernels(const OperatorPlan& plan) {
  if (plan.sparse_variants.empty() &&
      Kinds(plan.signature).find("selected_rows") == std::string::npos)
    return YamlString(plan.name);
  std::string kernels = StrCat(plan.name, " ", Kinds(plan.signature));
  for (const SparseVariant& variant : plan.sparse_variants)
    StrAppend(&kernels, ",\n           ", plan.name, variant.suffix, " ",
              Kinds(variant.signature));
  return kernels;
}

// "a > b" takes the first that is there.
std::string DataType(const OperatorPlan& plan) {
  const Signature& signature = plan.signature;
  if (signature.type_sources.empty())
    return signature.constant_type.substr(sizeof("phi:"));
  const std::string sources =
      StrJoin(signature.type_sources, " > ",
              [&signature](std::string* out, const Argument& each) {
                *out += signature.Find(each)->name;
              });
  const std::string kin =
      StringRef(NameOf(plan.facts->kernel_type.conversion)).lower();
  return YamlString(kin.empty() ? sources : StrCat(kin, "(", sources, ")"));
}

std::string CompatEntry(const OperatorPlan& plan) {
  std::string entry = StrCat("- op : ", YamlString(plan.name), "\n");
  if (!plan.backward.empty())
    StrAppend(&entry, "  backward : ", YamlString(plan.backward), "\n");
  for (const auto& [kind, key] :
       {std::pair(Argument::Kind::kInput, "inputs"),
        std::pair(Argument::Kind::kAttribute, "attrs"),
        std::pair(Argument::Kind::kOutput, "outputs")}) {
    std::string renames;
    for (const Parameter& each : plan.signature.OfKind(kind)) {
      if (each.name != each.argument.name)
        StrAppend(&renames, "    ", YamlString(each.name), " : ",
                  YamlString(each.argument.name), "\n");
    }
    if (!renames.empty()) StrAppend(&entry, "  ", key, " :\n", renames);
  }
  return entry + ValueTensors(plan.signature, /*of_arrays=*/false) +
         ValueTensors(plan.signature, /*of_arrays=*/true);
}

}  // namespace

std::string YamlEntry(const OperatorPlan& plan) {
  const Signature& signature = plan.signature;
  std::string entry =
      StrCat(plan.forward != nullptr ? "- backward_op : " : "- op : ",
             YamlString(plan.name), "\n");
  if (plan.forward != nullptr) {
    const Signature& forward = plan.forward->signature;
    StrAppend(&entry, "  forward : ", plan.forward->name, " ",
              Arguments(forward, false), " -> ", Outputs(forward), "\n");
  }
  StrAppend(&entry,
            "  args : ", Scalar(Arguments(signature, plan.forward == nullptr)),
            "\n  output : ", Outputs(signature), "\n");
  if (plan.infer_meta) {
    std::vector<std::string> names;
    for (const Parameter& each : plan.infer_meta->parameters) {
      if (!each.is_output()) names.push_back(YamlString(each.name));
    }
    StrAppend(&entry, "  infer_meta :\n    func : ", InferMetaName(plan),
              "\n    param : [", StrJoin(names, ", "), "]\n");
  }
  StrAppend(&entry, "  kernel :\n    func : ", Kernels(plan), "\n");
  // Left to itself, Paddle promotes the types of all inputs as fluid did.
  if (signature.promoted_by.name.empty() ||
      signature.OfKind(Argument::Kind::kInput).size() != 2)
    StrAppend(&entry, "    data_type : ", DataType(plan), "\n");

  std::vector<std::string> unmoved;
  for (const Parameter& each : signature.OfKind(Argument::Kind::kInput)) {
    if (plan.facts->LeavesOnDevice(each.argument.name))
      unmoved.push_back(each.name);
  }
  if (!unmoved.empty())
    StrAppend(&entry, "  data_transform :\n    skip_transform : ",
              YamlString(StrJoin(unmoved, ", ")), "\n");

  std::vector<std::string> optional;
  for (const Parameter& each : signature.parameters) {
    if (each.is_input() ? each.nullable
                        : each.optional && plan.forward == nullptr)
      optional.push_back(each.name);
  }
  if (!optional.empty())
    StrAppend(&entry, "  optional : ", YamlString(StrJoin(optional, ", ")),
              "\n");
  std::vector<std::string> pairs;
  for (const auto& [from, to] : plan.facts->inplace) {
    const Parameter* input = signature.Find({Argument::Kind::kInput, from});
    const Parameter* output = signature.Find({Argument::Kind::kOutput, to});
    if (input != nullptr && output != nullptr)
      pairs.push_back(StrCat("(", input->name, " -> ", output->name, ")"));
  }
  if (!pairs.empty())
    StrAppend(&entry, "  inplace : ", StrJoin(pairs, ", "), "\n");
  if (!plan.backward.empty())
    StrAppend(&entry, "  backward : ", YamlString(plan.backward), "\n");
  return entry;
}

void AddYamlFiles(const std::list<OperatorPlan>& plans, Files* files) {
  std::map<std::string, std::vector<std::string>> entries = {
      {"ops.yaml", {}}, {"backward.yaml", {}}, {"op_compat.yaml", {}}};
  for (const OperatorPlan& plan : plans) {
    if (!plan.HasPortedKernel()) continue;
    entries[plan.forward != nullptr ? "backward.yaml" : "ops.yaml"].push_back(
        YamlEntry(plan));
    if (plan.forward == nullptr)
      entries["op_compat.yaml"].push_back(CompatEntry(plan));
  }
  for (const auto& [path, list] : entries)
    (*files)[path] = list.empty() ? "[]\n" : StrJoin(list, "\n");
}

}  // namespace fluid2phi
