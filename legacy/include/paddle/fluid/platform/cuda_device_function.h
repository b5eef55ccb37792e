#pragma once

#include "paddle/fluid/platform/complex.h"
#include "paddle/fluid/platform/float16.h"
#include "paddle/phi/backends/gpu/gpu_device_function.h"

namespace paddle::platform {

// The smallest block, of 32 to 1024 threads, that covers `size`.
inline int RoundToPowerOfTwo(int size) {
  int threads = 32;
  while (threads < size && threads < 1024) threads *= 2;
  return threads;
}

#ifdef __CUDACC__
using ::phi::backends::gpu::CudaShuffleDownSync;
using ::phi::backends::gpu::CudaShuffleSync;
using ::phi::backends::gpu::CudaShuffleXorSync;
using ::phi::backends::gpu::reduceSum;
#endif

}  // namespace paddle::platform
