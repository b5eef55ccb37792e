#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/backends/gpu/gpu_launch_config.h"

#ifdef PADDLE_WITH_CUDA
namespace paddle::platform {
using ::phi::backends::gpu::GetGpuLaunchConfig1D;
using ::phi::backends::gpu::GetGpuLaunchConfig2D;
using ::phi::backends::gpu::GpuLaunchConfig;

inline int DivUp(int dividend, int divisor) {
  return (dividend + divisor - 1) / divisor;
}

// With at most `max_threads` in a block. phi's third parameter is another
// thing.
inline GpuLaunchConfig GetGpuLaunchConfig1D(const ::phi::GPUContext& dev_ctx,
                                            int64_t numel, int max_threads) {
  GpuLaunchConfig config = GetGpuLaunchConfig1D(dev_ctx, numel);
  const int64_t threads =
      std::clamp(max_threads, 1, dev_ctx.GetMaxThreadsPerBlock());
  config.thread_per_block.x = threads;
  config.block_per_grid.x =
      std::max<int64_t>((numel + threads - 1) / threads, 1);
  return config;
}
}  // namespace paddle::platform
#endif
