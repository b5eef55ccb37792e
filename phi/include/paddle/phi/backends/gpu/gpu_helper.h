#pragma once

#include <cstdint>

// A grid-stride loop. Its counter is 64 bits wide whatever the index's type.
#define CUDA_KERNEL_LOOP_TYPE(i, count, Index)                       \
  int64_t f2p_position =                                             \
      static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;   \
  for (Index i = f2p_position; f2p_position < (count);               \
       f2p_position += static_cast<int64_t>(blockDim.x) * gridDim.x, \
             i = f2p_position)

#define CUDA_KERNEL_LOOP(i, count) CUDA_KERNEL_LOOP_TYPE(i, count, int)
