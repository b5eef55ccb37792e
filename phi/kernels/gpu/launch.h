// What all GPU loops share. Indices and offsets are 64 bits wide throughout.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>

#include "funcs/walk.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/backends/gpu/gpu_helper.h"

namespace fluid2phi::kernels {

inline constexpr int kBlockSize = 256;
// The widest load.
inline constexpr int kPackBytes = 16;

template <typename T, int kCount>
struct alignas(sizeof(T) * kCount) Pack {
  T items[kCount];
};

HOSTDEVICE inline bool IsAligned(const void* address, size_t bytes) {
  return reinterpret_cast<uintptr_t>(address) % bytes == 0;
}

// Starts at least one thread per item, as far as a grid goes; kernels loop over
// the rest.
template <typename... Parameters, typename... Arguments>
void Launch(const phi::GPUContext& context, int64_t items,
            void (*kernel)(Parameters...), const Arguments&... arguments) {
  if (items == 0) return;
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(static_cast<unsigned>(
      std::min<int64_t>((items + kBlockSize - 1) / kBlockSize, INT32_MAX)));
  config.blockDim = dim3(kBlockSize);
  config.stream = context.stream();
  PADDLE_ENFORCE_GPU_SUCCESS(cudaLaunchKernelEx(&config, kernel, arguments...));
}

struct Position {
  int64_t offsets[kOperands];
};

__device__ inline Position Locate(const Walk& walk, int64_t index) {
  Position position{};
  for (int axis = 0; axis < walk.rank; ++axis) {
    int64_t outer = 0;
    if (axis + 1 < walk.rank) {
      // A 64-bit division takes several times as long.
      outer = walk.count <= UINT32_MAX
                  ? static_cast<uint32_t>(index) /
                        static_cast<uint32_t>(walk.dims[axis])
                  : index / walk.dims[axis];
    }
    const int64_t along = index - outer * walk.dims[axis];
    for (int operand = 0; operand < kOperands; ++operand)
      position.offsets[operand] += along * walk.strides[axis][operand];
    index = outer;
  }
  return position;
}

template <typename T>
__device__ T& At(const Walk& walk, const Position& position, int operand) {
  return *reinterpret_cast<T*>(walk.data[operand] + position.offsets[operand]);
}

}  // namespace fluid2phi::kernels
