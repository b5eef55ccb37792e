#include "kernel_call.h"

#include "argument_mapping.h"
#include "paddle/phi/backends/context_pool.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;

template <typename... Parameters>
bool IsOneOf(const phi::TensorArgDef& parameter) {
  return ((parameter.type_index == typeid(Parameters)) || ...);
}

std::vector<phi::AttributeType> AttributeTypes(const phi::Kernel& kernel) {
  std::vector<phi::AttributeType> types;
  for (const phi::AttributeArgDef& each : kernel.args_def().attribute_defs())
    types.push_back(each.type_index);
  return types;
}

}  // namespace

KernelCall::KernelCall(const phi::Kernel& kernel,
                       const phi::KernelSignature& signature,
                       const fluid::InferShapeContext& op)
    : kernel_(kernel),
      inputs_(Bind(op.OpType(), "inputs", signature.input_names,
                   kernel.args_def().input_defs())),
      attributes_(op, signature.attr_names, AttributeTypes(kernel)),
      outputs_(Bind(op.OpType(), "outputs", signature.output_names,
                    kernel.args_def().output_defs())) {
  const phi::KernelSignature for_meta =
      MapArguments(op, MappingFor::kInferMeta);
  const auto& infer_metas = phi::MetaFnFactory::Instance();
  const char* name =
      infer_metas.Contains(for_meta.name) ? for_meta.name : signature.name;
  if (infer_metas.Contains(name))
    infer_meta_.emplace(infer_metas.Get(name), for_meta, op);
}

std::vector<KernelCall::Parameter> KernelCall::Bind(
    const std::string& op_type, const char* what,
    const phi::KernelSignature::Names& slots,
    const std::vector<phi::TensorArgDef>& definitions) {
  using phi::DenseTensor;
  CheckMappedCount(op_type, what, slots.size(), definitions.size());
  std::vector<Parameter> parameters;
  for (size_t i = 0; i < slots.size(); ++i) {
    Wanted wanted = Wanted::kAsItIs;
    if (IsOneOf<DenseTensor, paddle::optional<DenseTensor>, DenseTensor*,
                std::vector<const DenseTensor*>, std::vector<DenseTensor*>>(
            definitions[i])) {
      wanted = Wanted::kDense;
    } else if (IsOneOf<phi::SelectedRows*>(definitions[i])) {
      wanted = Wanted::kNewSelectedRows;
    }
    parameters.push_back({slots[i], wanted, definitions[i].backend});
  }
  return parameters;
}

// The variable's own tensor, never a copy. Like fluid, a kernel that wants a
// dense tensor gets the value of SelectedRows.
phi::TensorBase* KernelCall::TensorFor(Wanted wanted,
                                       fluid::Variable* variable) {
  if (variable == nullptr) return nullptr;
  if (wanted == Wanted::kNewSelectedRows)
    return variable->GetMutable<fluid::SelectedRows>();
  phi::TensorBase* tensor = TensorIn(variable);
  auto* rows = wanted == Wanted::kDense
                   ? internal::TensorAs<phi::SelectedRows>(tensor)
                   : nullptr;
  return rows != nullptr ? rows->mutable_value() : tensor;
}

void KernelCall::Run(KernelRun* run) {
  const phi::Place& place = run->key().place_;
  const fluid::RuntimeContext& variables = run->variables();
  arguments_.Clear();
  arguments_.SetDeviceContext(phi::DeviceContextPool::Instance().Get(place));
  for (const auto& [slot, wanted, backend] : inputs_) {
    if (backend != phi::Backend::ALL_BACKEND)
      run->PrepareInput(slot,
                        backend == phi::Backend::CPU ? phi::CPUPlace() : place);
    auto& tensors = arguments_.AddInputs();
    for (fluid::Variable* variable : fluid::SlotEntries(variables.inputs, slot))
      tensors.push_back(TensorFor(wanted, variable));
  }
  attributes_.ReadTensors(variables);
  attributes_.LendTo(&arguments_);
  for (const Parameter& output : outputs_) {
    auto& tensors = arguments_.AddOutputs();
    for (fluid::Variable* variable :
         fluid::SlotEntries(variables.outputs, output.slot))
      tensors.push_back(TensorFor(output.wanted, variable));
  }

  if (infer_meta_) {
    infer_meta_->Run(variables);
  } else {
    run->InferShape();
  }
  run->Begin(/*is_phi=*/true, kernel_.GetVariadicKernelFn<const void*>());
  kernel_(&arguments_);
  run->Finish();
}

}  // namespace fluid2phi
