// phi's twin of a fluid type, for macros that paste the type's name together.
//
//   #define KERNEL(device) PhiOf<platform::device##DeviceContext>
#pragma once

#include "paddle/fluid/platform/bfloat16.h"
#include "paddle/fluid/platform/device_context.h"
#include "paddle/fluid/platform/float16.h"

namespace fluid2phi {
namespace internal {

template <typename Fluid>
struct PhiTwin;

#define FLUID2PHI_TWIN(Fluid, Phi)            \
  template <>                                 \
  struct PhiTwin<::paddle::platform::Fluid> { \
    using Type = ::phi::Phi;                  \
  }
FLUID2PHI_TWIN(DeviceContext, DeviceContext);
FLUID2PHI_TWIN(CPUDeviceContext, CPUContext);
FLUID2PHI_TWIN(CUDADeviceContext, GPUContext);
FLUID2PHI_TWIN(float16, dtype::float16);
FLUID2PHI_TWIN(bfloat16, dtype::bfloat16);
#undef FLUID2PHI_TWIN

}  // namespace internal

template <typename Fluid>
using PhiOf = typename internal::PhiTwin<Fluid>::Type;

}  // namespace fluid2phi
