// OperatorWithKernel as it is from Paddle 2.5 on, with phi's KernelKey.
#pragma once

#include <string>

#include "fluid2phi/device.h"
#include "fluid2phi/kernel_operator.h"
#include "paddle/phi/core/kernel_factory.h"

namespace paddle::framework {
// A name of its own for the linker, so that one program can hold both dialects.
inline namespace hybrid {

class OperatorWithKernel : public ::fluid2phi::KernelOperator {
 public:
  OperatorWithKernel(const std::string& type, const VariableNameMap& inputs,
                     const VariableNameMap& outputs, const AttributeMap& attrs)
      : KernelOperator(type, inputs, outputs, attrs) {}

  virtual ::phi::KernelKey GetExpectedKernelType(
      const ExecutionContext& ctx) const {
    return {TypeOfAllInputs(ctx), ctx.GetPlace()};
  }
  // With ALL_BACKEND, the input stays where it is.
  virtual ::phi::KernelKey GetKernelTypeForVar(
      const std::string& /*slot*/, const ::phi::DenseTensor& tensor,
      const ::phi::KernelKey& expected) const {
    return {tensor.place(), tensor.layout(), expected.dtype()};
  }

  // They only steer the choice of oneDNN and cuDNN kernels.
  void SetDnnFallback(bool /*falls_back*/) const {}
  bool DnnFallback() const { return false; }

  OpKernelType KeyForRun(const ExecutionContext& ctx) const final {
    return KeyNear(ctx.GetPlace(), GetExpectedKernelType(ctx));
  }
  OpKernelType KeyForInput(const std::string& slot, const Tensor& tensor,
                           const OpKernelType& expected) const final {
    const ::phi::KernelKey wanted(expected.place_,
                                  ToPhiLayout(expected.data_layout_),
                                  TransToPhiDataType(expected.data_type_));
    if (::phi::TransToPhiBackend(tensor.place()) != ::phi::Backend::UNDEFINED)
      return KeyNear(expected.place_,
                     GetKernelTypeForVar(slot, tensor, wanted));
    // A key cannot name this device, and would seem to say that the input
    // stays. So the operator is asked about a tensor on the CPU.
    const ::phi::KernelKey key = GetKernelTypeForVar(
        slot, {::fluid2phi::Allocate(::phi::CPUPlace(), 0), tensor.meta()},
        wanted);
    const bool stays = key.backend() == ::phi::Backend::ALL_BACKEND;
    return {key.dtype(), stays ? expected.place_ : tensor.place()};
  }

 private:
  // A backend names no device, so `place` gives that.
  static OpKernelType KeyNear(::phi::Place place, const ::phi::KernelKey& key) {
    if (key.backend() == ::phi::Backend::CPU) place = ::phi::CPUPlace();
    if (key.backend() == ::phi::Backend::GPU && !platform::is_gpu_place(place))
      place = ::phi::GPUPlace();
    return {key.dtype(), place};
  }
};

}  // namespace hybrid
}  // namespace paddle::framework
