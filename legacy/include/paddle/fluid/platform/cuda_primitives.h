#pragma once

#include "paddle/fluid/platform/complex.h"
#include "paddle/fluid/platform/device_context.h"
#include "paddle/fluid/platform/float16.h"
#include "paddle/phi/backends/gpu/gpu_primitives.h"

// Kernels count on this header for Thrust's function objects.
#ifdef __CUDACC__
#include <thrust/functional.h>
#endif

namespace paddle::platform {
using ::phi::PADDLE_CUDA_NUM_THREADS;
#ifdef __CUDACC__
using ::phi::CudaAtomicAdd;
using ::phi::CudaAtomicMax;
using ::phi::CudaAtomicMin;
#endif
}  // namespace paddle::platform
