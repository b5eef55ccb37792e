// Starts every parse of CUDA code, and makes Clang read it as nvcc's pass for
// the host does. Clang's own wrapper is stricter than nvcc, and rejects
// CUDA 13.
#pragma once

// Whether code may run on the device is for nvcc to check, so every function is
// both; except operator new and the SSE intrinsics, which Clang has declared
// already.
#pragma clang force_cuda_host_device begin
#include <bits/cxxabi_init_exception.h>
#include <bits/exception.h>
#include <stdlib.h>
#ifdef __x86_64__
#include <mm_malloc.h>
#endif
#pragma clang force_cuda_host_device end
#ifdef __x86_64__
#include <emmintrin.h>
#endif
#include <new>
#pragma clang force_cuda_host_device begin

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include <type_traits>

// Before the macros below, so that Eigen sees a host compiler.
#define EIGEN_DONT_VECTORIZE
#include "unsupported/Eigen/CXX11/Tensor"
// That header has no guard, and files include it again with EIGEN_USE_GPU.
#define EIGEN_CXX11_TENSOR_TENSOR_DEVICE_GPU_H

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_RELAXED_CONSTEXPR__ 1

#ifdef FLUID2PHI_NVIDIA_HEADERS
#define __CUDA_ARCH_LIST__ 800
#define __NV_NO_HOST_COMPILER_CHECK 1
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_defines.h>
// libstdc++ uses this word as an attribute.
#undef __noinline__
#else
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#undef __host__
#undef __device__
#undef __constant__
#undef __managed__
#undef __forceinline__
#undef __launch_bounds__
#define __host__
#define __device__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)

#ifdef FLUID2PHI_NVIDIA_HEADERS
#include <cuda_runtime_api.h>
// This header declares std's functions again without their constexpr, which
// only nvcc allows, so its declarations go to another namespace.
namespace nvidia_std {
using namespace ::std;
}  // namespace nvidia_std
#define std nvidia_std
#include <crt/math_functions.h>
#undef std
// Clang has declared it for the device alone.
#define __syncthreads __syncthreads_anywhere
#endif

#include <cuda_runtime.h>

#ifdef FLUID2PHI_NVIDIA_HEADERS
// What Clang makes of a launch.
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0,
                                         cudaStream_t = nullptr);
#endif

namespace Eigen {
struct GpuDevice : DefaultDevice {
  cudaStream_t stream() const;
};

namespace internal {
template <typename Expression, bool Vectorizable, TiledEvaluation Tiling>
class TensorExecutor<Expression, GpuDevice, Vectorizable, Tiling> {
 public:
  static void run(const Expression&, const GpuDevice&) {}
};
}  // namespace internal
}  // namespace Eigen

#ifdef FLUID2PHI_FORK
#include <cuda_for_forks.h>
#endif
