#pragma once

#include <glog/logging.h>
// fluid's own passed this on, and code counts on it for gettimeofday.
#include <sys/time.h>

#include <string>

#include "paddle/fluid/platform/errors.h"
#include "paddle/fluid/platform/variant.h"
#include "paddle/phi/core/enforce.h"

// Without CUDA_VERSION, a file takes its branches for the oldest toolkit.
// Kernels also count on this header for the libraries that fluid loaded.
#ifdef __NVCC__
#include <cuda.h>

#include "fluid2phi/internal/cublas_names.h"
#include "fluid2phi/toolkit/old_cuda.h"
#include "paddle/fluid/platform/dynload/cudnn.h"
#endif

// Helper files count on this header for the standard library.
#ifndef FLUID2PHI_LEAN_HEADERS
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <memory>
#include <mutex>
#include <numeric>
#include <sstream>
#endif

namespace paddle::platform {
using ::common::enforce::EnforceNotMet;

// Gives `name` back if it is not a mangled one.
std::string demangle(const std::string& name);
}  // namespace paddle::platform

#define OP_INOUT_CHECK(present, role, name, op)                               \
  PADDLE_ENFORCE(                                                             \
      present, ::common::errors::NotFound("%s %s of operator %s is missing.", \
                                          role, name, op))

#define PADDLE_ENFORCE_CUDA_SUCCESS(call, ...) PADDLE_ENFORCE_GPU_SUCCESS(call)
#define PADDLE_RETRY_CUDA_SUCCESS(call) PADDLE_ENFORCE_GPU_SUCCESS(call)
#define CUDNN_ENFORCE(call) PADDLE_ENFORCE_GPU_SUCCESS(call)
#define PADDLE_ENFORCE_CUDA_LAUNCH_SUCCESS(name) \
  PADDLE_ENFORCE_GPU_SUCCESS(cudaGetLastError())
#define PADDLE_MAY_THROW noexcept(false)

#if defined(PADDLE_WITH_CUDA) && \
    (!defined(__CUDA_ARCH__) || defined(FLUID2PHI_EMULATED_CUDA))
#include "fluid2phi/internal/cuda_status.h"
// fluid's also takes the status of a CUDA call, which is zero on success.
#undef PADDLE_ENFORCE
#define PADDLE_ENFORCE(condition, ...)                         \
  do {                                                         \
    if (UNLIKELY(!::fluid2phi::internal::Succeeds(condition))) \
      PADDLE_THROW(__VA_ARGS__);                               \
  } while (false)
#endif
