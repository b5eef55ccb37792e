#pragma once

#include <algorithm>

#include "fluid2phi/internal/dialect.h"
#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/backends/gpu/gpu_launch_config.h"

#if defined(PADDLE_WITH_CUDA) && defined(FLUID2PHI_BEFORE_2_0)
#include "fluid2phi/carried/launch_sizes.h"
#elif defined(PADDLE_WITH_CUDA)
namespace paddle::platform {

inline int DivUp(int dividend, int divisor) {
  return (dividend + divisor - 1) / divisor;
}

#ifdef FLUID2PHI_SINCE_2_3
using ::phi::backends::gpu::GetGpuLaunchConfig1D;
using ::phi::backends::gpu::GetGpuLaunchConfig2D;
using ::phi::backends::gpu::GpuLaunchConfig;
#else
struct GpuLaunchConfig : ::phi::backends::gpu::GpuLaunchConfig {
  dim3 theory_thread_count = dim3(1, 1, 1);
};

// At most one block for each multiprocessor, so the kernel must stride. phi's
// has smaller blocks and a thread for each element.
inline GpuLaunchConfig GetGpuLaunchConfig1D(const ::phi::GPUContext& dev_ctx,
                                            int64_t numel,
                                            int max_threads = 1024) {
  PADDLE_ENFORCE_GT(numel, 0,
                    ::common::errors::InvalidArgument(
                        "Cannot launch over %d elements.", numel));
  const int threads = std::min(max_threads, dev_ctx.GetMaxThreadsPerBlock());
  const int resident =
      std::min<int64_t>(numel, dev_ctx.GetMaxPhysicalThreadCount());
  GpuLaunchConfig config;
  config.theory_thread_count.x = numel;
  config.thread_per_block.x = threads;
  config.block_per_grid.x =
      std::min(DivUp(resident, threads), dev_ctx.GetSMCount());
  config.compute_capability = dev_ctx.GetComputeCapability();
  return config;
}

inline GpuLaunchConfig GetGpuLaunchConfig2D(const ::phi::GPUContext& dev_ctx,
                                            int width, int height) {
  return {::phi::backends::gpu::GetGpuLaunchConfig2D(dev_ctx, width, height),
          dim3(width, height)};
}
#endif

}  // namespace paddle::platform
#endif
