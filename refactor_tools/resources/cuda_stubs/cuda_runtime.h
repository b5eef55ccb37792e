// Enough of CUDA for Clang to parse an operator's .cu file with no toolkit.
// Code is only ever parsed against this, never compiled.
#pragma once

// Whether code may run on the device is for nvcc to check, so every function is
// both; except operator new, which Clang has declared already.
#pragma clang force_cuda_host_device begin
#include <bits/exception.h>
#pragma clang force_cuda_host_device end
#include <new>
#pragma clang force_cuda_host_device begin

#define __host__
#define __device__
#define __constant__
#define __managed__
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <type_traits>

// Before the two macros below, so that Eigen sees a host compiler.
#define EIGEN_DONT_VECTORIZE
#include "unsupported/Eigen/CXX11/Tensor"
// That header has no guard, and files include it again with EIGEN_USE_GPU.
#define EIGEN_CXX11_TENSOR_TENSOR_DEVICE_GPU_H

#define __CUDACC__ 1
#define __NVCC__ 1
#define CUDA_VERSION 13000
#define CUDART_VERSION 13000

struct dim3 {
  constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1)
      : x(across), y(down), z(deep) {}
  unsigned x, y, z;
};
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

#include "stand_ins/intrinsics.h"
#include "stand_ins/runtime_api.h"
#include "stand_ins/vector_types.h"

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
