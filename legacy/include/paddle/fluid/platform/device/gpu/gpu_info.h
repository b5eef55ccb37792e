#pragma once

#include "paddle/fluid/platform/gpu_info.h"

namespace paddle::platform {
using ::phi::backends::gpu::GetGPUComputeCapability;
using ::phi::backends::gpu::GetGPUDeviceCount;
using ::phi::backends::gpu::GetGPUMaxThreadsPerBlock;
using ::phi::backends::gpu::GetGPUMaxThreadsPerMultiProcessor;
using ::phi::backends::gpu::GetGPUMultiProcessors;
}  // namespace paddle::platform
