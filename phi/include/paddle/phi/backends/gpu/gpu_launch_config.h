#pragma once

#include <algorithm>
#include <cstdint>

#include "paddle/phi/backends/gpu/gpu_context.h"

namespace phi::backends::gpu {

// The smallest block, of 32 to 1024 threads, that covers `size`.
inline int64_t RoundToPowerOfTwo(int64_t size) {
  int64_t threads = 32;
  while (threads < size && threads < 1024) threads *= 2;
  return threads;
}

#ifdef PADDLE_WITH_CUDA
struct GpuLaunchConfig {
  dim3 thread_per_block = dim3(1, 1, 1);
  dim3 block_per_grid = dim3(1, 1, 1);
  int compute_capability = 0;

  size_t GetBlockSize() const {
    return size_t{thread_per_block.x} * thread_per_block.y * thread_per_block.z;
  }
  size_t GetGridSize() const {
    return size_t{block_per_grid.x} * block_per_grid.y * block_per_grid.z;
  }
  size_t GetThreadNum() const { return GetBlockSize() * GetGridSize(); }
};

// A thread for every `vec_size` elements, as far as the grid reaches. Blocks
// are smaller where the multiprocessors would otherwise get too few.
inline GpuLaunchConfig GetGpuLaunchConfig1D(const GPUContext& dev_ctx,
                                            int64_t numel, int vec_size = 1) {
  PADDLE_ENFORCE(
      numel >= 0 && vec_size >= 1,
      errors::InvalidArgument("Cannot launch over %d elements, %d to a thread.",
                              numel, vec_size));
  const int64_t most = std::min(512, dev_ctx.GetMaxThreadsPerBlock());
  const int64_t share = numel / vec_size / dev_ctx.GetSMCount();
  const int64_t wanted = share / 2 < most ? share / 2 : share / 4;
  const int64_t threads =
      std::max<int64_t>(wanted < most ? RoundToPowerOfTwo(wanted) : most, 64);
  const int64_t per_block = threads * vec_size;
  GpuLaunchConfig config;
  config.thread_per_block.x = threads;
  config.block_per_grid.x = std::min<int64_t>(
      (numel + per_block - 1) / per_block, dev_ctx.GetCUDAMaxGridDimSize()[0]);
  config.compute_capability = dev_ctx.GetComputeCapability();
  return config;
}

// Blocks of 256 threads, for a kernel that strides over both axes.
inline GpuLaunchConfig GetGpuLaunchConfig2D(const GPUContext& dev_ctx,
                                            int64_t width, int64_t height) {
  PADDLE_ENFORCE(width > 0 && height > 0,
                 errors::InvalidArgument(
                     "Cannot launch over %d by %d elements.", width, height));
  constexpr int64_t kThreads = 256;
  const int64_t columns = std::min(width, kThreads);
  const int64_t rows = kThreads / columns;
  const int64_t resident =
      std::max<int64_t>(dev_ctx.GetMaxPhysicalThreadCount() / kThreads, 1);
  const int64_t across = std::min((width + columns - 1) / columns, resident);
  GpuLaunchConfig config;
  config.thread_per_block = dim3(columns, rows);
  config.block_per_grid =
      dim3(across, std::clamp<int64_t>(height / rows, 1, resident / across));
  config.compute_capability = dev_ctx.GetComputeCapability();
  return config;
}

inline void LimitGridDim(const GPUContext& dev_ctx, dim3* grid) {
  const auto most = dev_ctx.GetCUDAMaxGridDimSize();
  *grid = dim3(std::min(grid->x, most[0]), std::min(grid->y, most[1]),
               std::min(grid->z, most[2]));
}
#endif

}  // namespace phi::backends::gpu
