// fluid2phi-emulate includes this before each source.
#pragma once

#define FLUID2PHI_TRANSLATES_CUDA
#include "cuda_runtime.h"

// fluid2phi-emulate looks for this. Only a later GCC can be told to leave those
// probes out.
#if !defined(__clang__) && __GNUC__ < 11
struct CompilerProbesEveryCall;
#endif

// Thrust decides here that its compiler is the host's.
#if __has_include(<thrust/version.h>)
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#define CCCL_DISABLE_FP16_SUPPORT
#define CCCL_DISABLE_BF16_SUPPORT
#include <thrust/detail/config.h>

#include <nv/target>
#endif

// There is one pass for the host and the device, and it takes the device's
// branches: kernels without them would be empty.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDA_ARCH__ 750
#define EIGEN_NO_CUDA
