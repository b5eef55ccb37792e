// Runs a fluid operator with its phi kernel. Loading this library installs it.
#include "argument_mapping.h"
#include "fluid2phi/kernel_run.h"
#include "fluid2phi/routing.h"
#include "fluid2phi/variable_meta_tensor.h"
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/kernel_registry.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;

template <typename... Parameters>
bool IsOneOf(const phi::TensorArgDef& parameter) {
  return ((parameter.type_index == typeid(Parameters)) || ...);
}

// The variables' own tensors, never copies. Like fluid, a kernel that wants a
// dense tensor gets the value of SelectedRows.
template <typename Pointer>
std::vector<Pointer> TensorsFor(
    const phi::TensorArgDef& parameter,
    const std::vector<fluid::Variable*>& variables) {
  using phi::DenseTensor;
  const bool dense =
      IsOneOf<DenseTensor, paddle::optional<DenseTensor>, DenseTensor*,
              std::vector<const DenseTensor*>, std::vector<DenseTensor*>>(
          parameter);
  std::vector<Pointer> tensors;
  for (fluid::Variable* variable : variables) {
    if (variable == nullptr) {
      tensors.push_back(nullptr);
    } else if (dense) {
      tensors.push_back(
          fluid::GetMutableLoDTensorOrSelectedRowsValueFromVar(variable));
    } else if (parameter.type_index == typeid(phi::SelectedRows*)) {
      tensors.push_back(variable->GetMutable<fluid::SelectedRows>());
    } else {
      tensors.push_back(TensorIn(variable));
    }
  }
  return tensors;
}

void RunPhiKernel(const phi::Kernel& kernel,
                  const phi::KernelSignature& signature,
                  fluid::InferShapeContext* op, KernelRun* run) {
  const phi::KernelArgsDef& parameters = kernel.args_def();
  CheckMappedCount(op->OpType(), "inputs", signature.input_names.size(),
                   parameters.input_defs().size());
  CheckMappedCount(op->OpType(), "attributes", signature.attr_names.size(),
                   parameters.attribute_defs().size());
  CheckMappedCount(op->OpType(), "outputs", signature.output_names.size(),
                   parameters.output_defs().size());

  const phi::Place& place = run->key().place_;
  phi::KernelContext arguments(phi::DeviceContextPool::Instance().Get(place));
  for (size_t i = 0; i < signature.input_names.size(); ++i) {
    const std::string slot = signature.input_names[i];
    const phi::Backend backend = kernel.InputAt(i).backend;
    if (backend != phi::Backend::ALL_BACKEND) {
      run->PrepareInput(slot,
                        backend == phi::Backend::CPU ? phi::CPUPlace() : place);
    }
    arguments.EmplaceBackInputs(TensorsFor<const phi::TensorBase*>(
        kernel.InputAt(i), fluid::SlotEntries(run->variables().inputs, slot)));
  }
  for (size_t i = 0; i < signature.attr_names.size(); ++i) {
    arguments.EmplaceBackAttr(
        MapAttribute(*op, signature.attr_names[i],
                     parameters.attribute_defs()[i].type_index));
  }
  for (size_t i = 0; i < signature.output_names.size(); ++i) {
    arguments.EmplaceBackOutputs(TensorsFor<phi::TensorBase*>(
        kernel.OutputAt(i), fluid::SlotEntries(run->variables().outputs,
                                               signature.output_names[i])));
  }

  const auto& infer_metas = phi::MetaFnFactory::Instance();
  if (infer_metas.Contains(signature.name)) {
    RunInferMeta(infer_metas.Get(signature.name), op);
  } else {
    run->InferShape();
  }
  run->Begin(/*is_phi=*/true, kernel.GetVariadicKernelFn<const void*>());
  kernel(&arguments);
}

bool RouteToPhi(KernelRun* run) {
  const std::string& type = run->op().Type();
  const phi::KernelKey key(phi::TransToPhiBackend(run->key().place_),
                           fluid::ToPhiLayout(run->key().data_layout_),
                           fluid::TransToPhiDataType(run->key().data_type_));
  const Route route = GetRoute(type, key.backend());
  if (route == Route::kLegacy) return false;

  // Without a mapping, a phi kernel of the same name may be another operator's.
  if (phi::OpUtilsMap::Instance().GetArgumentMappingFn(type) == nullptr) {
    PADDLE_ENFORCE(route == Route::kAuto,
                   common::errors::NotFound(
                       "%s is routed to phi, but has no argument mapping. "
                       "Is its port linked?",
                       type));
    return false;
  }
  fluid::RuntimeInferShapeContext op(run->op(), run->variables());
  const phi::KernelSignature signature = MapArguments(op, MappingFor::kKernel);
  const auto& kernels = phi::KernelFactory::Instance();
  if (route == Route::kAuto && !kernels.HasKernel(signature.name, key))
    return false;
  RunPhiKernel(kernels.SelectKernelOrThrowError(signature.name, key).kernel,
               signature, &op, run);
  return true;
}

const bool kInstalled UNUSED = (SetKernelRouter(&RouteToPhi), true);

}  // namespace
}  // namespace fluid2phi
