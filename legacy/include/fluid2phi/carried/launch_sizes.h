// The sizes of a launch as Paddle 1.7 and 1.8 chose them. The grid may have
// fewer threads than there are elements, so the kernel must stride.
#pragma once

#include <algorithm>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/cuda_primitives.h"

namespace paddle {
namespace platform {

inline int DivUp(int dividend, int divisor) {
  return (dividend + divisor - 1) / divisor;
}

struct GpuLaunchConfig {
  GpuLaunchConfig(int threads_per_block, int block_count)
      : threads(threads_per_block), blocks(block_count) {}
  int threads;
  int blocks;
};

inline GpuLaunchConfig LaunchOver(int numel, const CUDADeviceContext& gpu,
                                  int blocks_per_multiprocessor) {
  const int threads = std::min(1024, gpu.GetMaxThreadsPerBlock());
  const int resident = std::min(numel, gpu.GetMaxPhysicalThreadCount());
  return {threads, std::min(DivUp(resident, threads),
                            blocks_per_multiprocessor * gpu.GetSMCount())};
}

// NOLINTNEXTLINE(readability-identifier-naming)
inline GpuLaunchConfig getGpuLaunchConfig(
    int numel, const framework::ExecutionContext& ctx) {
  return LaunchOver(numel, ctx.cuda_device_context(), 1);
}

}  // namespace platform
}  // namespace paddle
