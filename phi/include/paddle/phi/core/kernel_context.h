#pragma once

#include "fluid2phi/internal/boxed_arguments.h"
#include "paddle/phi/core/device_context.h"
#include "paddle/phi/core/tensor_base.h"

namespace phi {

// The arguments of one kernel call, in the order of the kernel's parameters.
class KernelContext : public ::fluid2phi::internal::BoxedArguments<TensorBase> {
 public:
  explicit KernelContext(const DeviceContext* dev_ctx) : dev_ctx_(dev_ctx) {}

  template <typename Context>
  const Context& GetDeviceContext() const {
    return dynamic_cast<const Context&>(*dev_ctx_);
  }

 private:
  const DeviceContext* dev_ctx_;
};

}  // namespace phi
