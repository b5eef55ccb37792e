#pragma once

#include "paddle/fluid/platform/device_context.h"

namespace paddle::framework {

template <typename Context>
struct ConvertToPhiContext {
  using TYPE = Context;
};
template <>
struct ConvertToPhiContext<platform::CPUDeviceContext> {
  using TYPE = ::phi::CPUContext;
};
template <>
struct ConvertToPhiContext<platform::CUDADeviceContext> {
  using TYPE = ::phi::GPUContext;
};

}  // namespace paddle::framework
