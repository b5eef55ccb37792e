#include "fluid2phi/kernel_run.h"

#include "fluid2phi/internal/device_copies.h"
#include "paddle/fluid/framework/no_need_buffer_vars_inference.h"

namespace fluid2phi {

namespace fluid = paddle::framework;
using paddle::platform::DeviceContextPool;

namespace {
KernelRouter installed_router = nullptr;

}  // namespace

void SetKernelRouter(KernelRouter router) { installed_router = router; }

KernelRun::KernelRun(const KernelOperator& op, const fluid::Scope& scope,
                     const phi::Place& place)
    : op_(op),
      scope_(scope),
      variables_(op.Inputs(), op.Outputs(), scope),
      key_(op.KeyForRun({op, scope, *DeviceContextPool::Instance().Get(place),
                         variables_})) {}

void KernelRun::PrepareInput(const std::string& slot, const phi::Place& place) {
  const auto entries = variables_.inputs.find(slot);
  if (entries == variables_.inputs.end()) return;
  for (fluid::Variable*& var : entries->second) {
    if (var == nullptr || !fluid::VarIsTensor(*var)) continue;
    const fluid::Tensor& tensor =
        *fluid::GetLoDTensorOrSelectedRowsValueFromVar(*var);
    if (!tensor.IsInitialized()) continue;
    const fluid::OpKernelType actual = op_.KeyForInput(slot, tensor, key_);
    const bool move = KindOf(actual.place_) != KindOf(place);
    const bool cast = actual.data_type_ != key_.data_type_;
    if (!move && !cast) continue;
    const auto shape_only = op_.Info().infer_no_need_buffer;
    if (shape_only != nullptr &&
        shape_only({op_.Outputs(), op_.Attrs()}).count(slot) > 0)
      continue;

    fluid::Variable& copy = copies_.emplace_back();
    if (var->IsType<fluid::SelectedRows>()) {
      *copy.GetMutable<fluid::SelectedRows>() = var->Get<fluid::SelectedRows>();
    } else {
      *copy.GetMutable<fluid::LoDTensor>() = var->Get<fluid::LoDTensor>();
    }
    // A cast into memory that it shared would overwrite the caller's tensor.
    fluid::Tensor prepared = cast ? fluid::Tensor() : tensor;
    if (cast) fluid::CastTensor(tensor, key_.data_type_, &prepared);
    if (move) fluid::TensorCopySync(prepared, place, &prepared);
    *fluid::GetMutableLoDTensorOrSelectedRowsValueFromVar(&copy) = prepared;
    var = &copy;
  }
}

void KernelRun::InferShape() const {
  fluid::RuntimeInferShapeContext context(op_, variables_,
                                          &op_.infer_shape_memo_);
  if (const auto functor = op_.Info().infer_shape) {
    functor(&context);
  } else {
    op_.InferShape(&context);
  }
}

void KernelRun::Begin(bool is_phi, const void* address) const {
  internal::BeginKernel(op_.Type(), is_phi, address, key_.place_,
                        fluid::TransToPhiDataType(key_.data_type_));
}

void KernelRun::Finish() const {
  if (!fluid::IsComplexType(key_.data_type_)) return;
  const auto values_in = [this](const std::string& name) {
    fluid::Variable* variable = scope_.FindVar(name);
    return variable != nullptr && fluid::VarIsTensor(*variable)
               ? fluid::GetMutableLoDTensorOrSelectedRowsValueFromVar(variable)
               : nullptr;
  };
  for (const auto& slot : op_.Outputs()) {
    for (const std::string& name : slot.second) {
      const size_t suffix = name.rfind(fluid::kGradVarSuffix);
      if (suffix == std::string::npos) continue;
      fluid::Tensor* gradient = values_in(name);
      const fluid::Tensor* forward = values_in(name.substr(0, suffix));
      if (gradient != nullptr && forward != nullptr &&
          gradient->IsInitialized() && phi::IsComplexType(gradient->dtype()) &&
          !phi::IsComplexType(forward->dtype())) {
        // New memory, as the gradient may share that of an input.
        fluid::Tensor real;
        fluid::CastTensor(*gradient, forward->saved_type(), &real);
        *gradient = real;
      }
    }
  }
}

void KernelRun::RunRouted() {
  if (installed_router == nullptr || !installed_router(this)) RunLegacyKernel();
}

void KernelRun::RunLegacyKernel(const std::function<void()>& before_kernel) {
  const auto& kernels = op_.Info().kernels;
  const auto kernel = kernels.find(key_);
  PADDLE_ENFORCE(
      kernel != kernels.end(),
      common::errors::NotFound(
          "Operator %s has no fluid kernel for %s on %s.", op_.Type(),
          fluid::TransToPhiDataType(key_.data_type_), key_.place_));
  for (const auto& input : op_.Inputs()) PrepareInput(input.first, key_.place_);
  InferShape();
  if (before_kernel) before_kernel();
  Begin(/*is_phi=*/false, reinterpret_cast<const void*>(kernel->second));
  const internal::DeviceCopyScope device_copies_of_kernel;
  kernel->second({op_, scope_, *DeviceContextPool::Instance().Get(key_.place_),
                  variables_});
  device_copies_of_kernel.RequireNoLostWrite();
  Finish();
}

}  // namespace fluid2phi
