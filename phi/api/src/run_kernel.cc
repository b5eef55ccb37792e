#include "run_kernel.h"

#include <algorithm>
#include <list>
#include <sstream>

#include "fluid2phi/empty_tensors.h"
#include "fluid2phi/kernel_record.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/core/infermeta_utils.h"
#include "paddle/phi/core/kernel_context.h"
#include "paddle/phi/core/kernel_factory.h"
#include "paddle/phi/core/tensor_utils.h"

namespace fluid2phi {
namespace {

namespace errors = common::errors;
using phi::DenseTensor;

struct Outputs {
  // Null where none is wanted.
  DenseTensor* const* tensors;
  size_t count;
};

// Kept per thread for its memory. Kernels never call back in here.
struct Workspace {
  phi::KernelContext kernel_arguments{nullptr};
  phi::InferMetaContext meta_arguments;
  std::vector<phi::MetaTensor> metas;
};
thread_local Workspace workspace_of_this_thread;

// Calls visit(begin, end) with each input parameter's range of
// inputs.
template <typename Visit>
void VisitInputParameters(const OpCall& call, size_t parameters, Visit visit) {
  for (size_t i = 0; i < parameters; ++i)
    visit(i, i == call.operation->list_from ? call.inputs.size() : i + 1);
}

template <typename Arguments, typename Wrap>
void AddOutputs(const Outputs& outputs, Arguments* arguments, Wrap wrap) {
  for (size_t i = 0; i < outputs.count; ++i) {
    arguments->EmplaceBackOutput(
        outputs.tensors[i] != nullptr ? wrap(outputs.tensors[i]) : nullptr);
  }
}

void Infer(const OpCall& call, const Outputs& outputs, bool is_runtime,
           Workspace& workspace) {
  const Operation& operation = *call.operation;
  if (operation.found_infer_meta == nullptr)
    operation.found_infer_meta =
        &phi::MetaFnFactory::Instance().Get(operation.infer_meta);
  const internal::BoxedInferMeta& infer_meta = *operation.found_infer_meta;
  phi::InferMetaContext& arguments = workspace.meta_arguments;
  std::vector<phi::MetaTensor>& metas = workspace.metas;
  arguments.Clear();
  arguments.SetMetaConfig({is_runtime, false});
  metas.clear();
  metas.reserve(call.inputs.size() + outputs.count);

  VisitInputParameters(
      call, infer_meta.input_count, [&](size_t begin, size_t end) {
        auto& list = arguments.AddInputs();
        for (size_t i = begin; i < end; ++i)
          list.push_back(&metas.emplace_back(DenseOf(call.inputs[i])));
      });
  auto wanted = infer_meta.attribute_types.begin();
  for (const phi::Attribute& attribute : call.attrs) {
    if (wanted == infer_meta.attribute_types.end() ||
        attribute.index() != static_cast<size_t>(*wanted))
      continue;
    arguments.BorrowAttr(&attribute);
    ++wanted;
  }
  AddOutputs(outputs, &arguments, [&metas](DenseTensor* tensor) {
    return &metas.emplace_back(tensor);
  });
  infer_meta(&arguments);
}

phi::DataType TypeOf(const OpCall& call) {
  PADDLE_ENFORCE(call.dtype || !call.inputs.empty(),
                 errors::InvalidArgument("%s needs at least one tensor.",
                                         call.operation->kernel));
  return call.dtype ? *call.dtype : call.inputs.front().dtype();
}

phi::Place PlaceOf(const OpCall& call) {
  if (call.place) return *call.place;
  if (call.operation->follows_first_input) return call.inputs.front().place();
  phi::Place place = phi::CPUPlace();
  for (const paddle::Tensor& input : call.inputs) {
    const phi::Place& own = input.place();
    if (IsHostMemory(own)) continue;
    PADDLE_ENFORCE(IsHostMemory(place) || place == own,
                   errors::InvalidArgument(
                       "%s got tensors on %s and on %s: move one of them.",
                       call.operation->kernel, place, own));
    place = own;
  }
  return place;
}

const phi::Kernel& SelectKernel(const Operation& operation,
                                phi::Backend backend, phi::DataType dtype) {
  const std::string& name = operation.kernel;
  if (operation.found_kernels == nullptr)
    operation.found_kernels =
        &phi::KernelFactory::Instance().kernels().at(name);
  const phi::KernelKeyMap& kernels = *operation.found_kernels;
  const auto found =
      kernels.find({backend, phi::DataLayout::ALL_LAYOUT, dtype});
  if (found != kernels.end()) return found->second;
  std::ostringstream taken;
  for (const auto& entry : kernels) {
    if (entry.first.backend() == backend)
      taken << (taken.tellp() > 0 ? ", " : "") << entry.first.dtype();
  }
  PADDLE_ENFORCE(taken.tellp() > 0,
                 errors::Unavailable(
                     "%s has no %s kernels here: link fluid2phi::cuda_kernels.",
                     name, backend));
  PADDLE_THROW(errors::Unimplemented("%s does not take %s, only %s.", name,
                                     dtype, taken.str()));
}

bool HasKernels(const phi::Place& place) {
  return phi::TransToPhiBackend(place) != phi::Backend::UNDEFINED;
}

void MoveTo(const phi::Place& place, const DenseTensor& source,
            DenseTensor* target) {
  phi::Copy(internal::ContextForCopy(source.place(), place), source, place,
            /*blocking=*/true, target);
}

void RunOnPlace(const OpCall& call, const phi::Place& place,
                const Outputs& outputs) {
  const phi::DataType dtype = TypeOf(call);
  const phi::Kernel& kernel =
      SelectKernel(*call.operation, phi::TransToPhiBackend(place), dtype);
  Workspace& workspace = workspace_of_this_thread;
  Infer(call, outputs, /*is_runtime=*/true, workspace);

  phi::KernelContext& arguments = workspace.kernel_arguments;
  arguments.Clear();
  arguments.SetDeviceContext(phi::DeviceContextPool::Instance().Get(place));
  std::list<DenseTensor> moved;
  VisitInputParameters(
      call, kernel.args_def().input_defs().size(),
      [&](size_t begin, size_t end) {
        const bool stays =
            kernel.InputAt(begin).backend == phi::Backend::ALL_BACKEND;
        auto& list = arguments.AddInputs();
        for (size_t i = begin; i < end; ++i) {
          const DenseTensor* input = &DenseOf(call.inputs[i]);
          if (!stays && input->IsInitialized() && input->place() != place) {
            MoveTo(place, *input, &moved.emplace_back());
            input = &moved.back();
          }
          list.push_back(input);
        }
      });
  for (const phi::Attribute& attribute : call.attrs)
    arguments.BorrowAttr(&attribute);
  AddOutputs(outputs, &arguments, [](DenseTensor* tensor) { return tensor; });
  internal::BeginKernel(call.operation->kernel, /*is_phi=*/true,
                        kernel.GetVariadicKernelFn<const void*>(), place,
                        dtype);
  const AddressesForEmptyTensors addresses;
  kernel(&arguments);
}

void RunAnywhere(const OpCall& call, const Outputs& outputs) {
  const phi::Place place = PlaceOf(call);
  if (HasKernels(place)) return RunOnPlace(call, place, outputs);
  RunOnPlace(call, phi::CPUPlace(), outputs);
  std::for_each_n(outputs.tensors, outputs.count,
                  [&place](DenseTensor* output) {
                    if (output != nullptr) MoveTo(place, *output, output);
                  });
}

}  // namespace

paddle::Tensor RunKernel(const OpCall& call) {
  auto result = std::make_shared<DenseTensor>();
  DenseTensor* const output = result.get();
  RunAnywhere(call, {&output, 1});
  return paddle::Tensor(std::move(result));
}

Tensors RunKernel(const OpCall& call, const std::vector<bool>& wanted) {
  Tensors results(wanted.size());
  std::vector<DenseTensor*> outputs(wanted.size());
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (!wanted[i]) continue;
    results[i] = TensorOf(DenseTensor());
    outputs[i] = &DenseOf(results[i]);
  }
  RunAnywhere(call, {outputs.data(), outputs.size()});
  return results;
}

void RunKernelInPlace(const OpCall& call) {
  DenseTensor* const target = &DataOf(call.inputs.front());
  if (HasKernels(target->place()))
    return RunOnPlace(call, target->place(), {&target, 1});
  DenseTensor result;
  DenseTensor* const output = &result;
  RunOnPlace(call, phi::CPUPlace(), {&output, 1});
  CopyBytes(target->place(), target->data(), result.place(), result.data(),
            result.numel() * phi::SizeOf(result.dtype()), /*blocking=*/true);
}

void InferAtBuildTime(const OpCall& call, DenseTensor* out) {
  SelectKernel(*call.operation, phi::Backend::CPU, TypeOf(call));
  Infer(call, {&out, 1}, /*is_runtime=*/false, workspace_of_this_thread);
}

}  // namespace fluid2phi
