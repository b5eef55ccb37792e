#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/backends/gpu/gpu_launch_config.h"

#ifdef PADDLE_WITH_CUDA
namespace paddle::platform {
using ::phi::backends::gpu::GetGpuLaunchConfig1D;
using ::phi::backends::gpu::GpuLaunchConfig;
}  // namespace paddle::platform
#endif
