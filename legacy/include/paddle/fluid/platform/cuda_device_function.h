#pragma once

#include "paddle/fluid/platform/complex.h"
#include "paddle/fluid/platform/float16.h"
#include "paddle/phi/backends/gpu/gpu_device_function.h"
#include "paddle/phi/backends/gpu/gpu_launch_config.h"

namespace paddle::platform {

// phi's gives an int64_t, which std::min would not take beside an int.
inline int RoundToPowerOfTwo(int size) {
  return static_cast<int>(::phi::backends::gpu::RoundToPowerOfTwo(size));
}

#ifdef __CUDACC__
using ::phi::backends::gpu::CudaShuffleDownSync;
using ::phi::backends::gpu::CudaShuffleSync;
using ::phi::backends::gpu::CudaShuffleXorSync;
using ::phi::backends::gpu::reduceSum;
#endif

}  // namespace paddle::platform
