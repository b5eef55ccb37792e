#pragma once

#include "fluid2phi/internal/boxed_arguments.h"
#include "paddle/phi/core/device_context.h"
#include "paddle/phi/core/tensor_base.h"

namespace fluid2phi::internal {
struct DenseListParameter;
}  // namespace fluid2phi::internal

namespace phi {

// The arguments of one kernel call, in the order of the kernel's parameters.
class KernelContext : public ::fluid2phi::internal::BoxedArguments<TensorBase> {
 public:
  explicit KernelContext(const DeviceContext* dev_ctx) : dev_ctx_(dev_ctx) {}

  void SetDeviceContext(const DeviceContext* dev_ctx) { dev_ctx_ = dev_ctx; }
  template <typename Context>
  const Context& GetDeviceContext() const {
    return dynamic_cast<const Context&>(*dev_ctx_);
  }

 private:
  friend struct ::fluid2phi::internal::DenseListParameter;

  const DeviceContext* dev_ctx_;
  // By input: its list with the type that the kernel takes.
  mutable std::vector<std::vector<const DenseTensor*>> dense_lists_;
};

}  // namespace phi
