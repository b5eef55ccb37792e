#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/backends/gpu/gpu_primitives.h"

namespace paddle::platform {
using ::phi::PADDLE_CUDA_NUM_THREADS;
#ifdef __CUDACC__
using ::phi::CudaAtomicAdd;
#endif
}  // namespace paddle::platform
