// The grids of Paddle 1.7 and 1.8, for kernels that stride.
#pragma once

#include <algorithm>

#include "fluid2phi/carried/launch_sizes.h"

namespace paddle {
namespace platform {

struct GpuLaunchParamConfig {
  dim3 theory_thread_count = dim3(0, 0, 0);
  dim3 thread_per_block = dim3(0, 0, 0);
  dim3 block_per_grid = dim3(0, 0, 0);
};

// Only x is set: y and z are zero.
inline GpuLaunchParamConfig GetGpuLaunchConfig1D(const CUDADeviceContext& gpu,
                                                 int numel) {
  PADDLE_ENFORCE_GT(
      numel, 0,
      errors::InvalidArgument("Cannot launch over %d elements.", numel));
  const GpuLaunchConfig sizes = LaunchOver(numel, gpu, 4);
  return {dim3(numel, 0, 0), dim3(sizes.threads, 0, 0),
          dim3(sizes.blocks, 0, 0)};
}

inline GpuLaunchParamConfig GetGpuLaunchConfig2D(const CUDADeviceContext& gpu,
                                                 int width, int height) {
  PADDLE_ENFORCE_GT(
      std::min(width, height), 0,
      errors::InvalidArgument("Cannot launch over %d by %d elements.", width,
                              height));
  constexpr int kThreads = 256;
  const int columns = std::min(width, kThreads);
  const int rows = kThreads / columns;
  const int most_blocks =
      std::max(gpu.GetMaxPhysicalThreadCount() / kThreads, 1);
  const int across = std::min(DivUp(width, columns), most_blocks);
  const int down = std::min(most_blocks / across, std::max(height / rows, 1));
  return {dim3(width, height), dim3(columns, rows), dim3(across, down)};
}

}  // namespace platform
}  // namespace paddle
