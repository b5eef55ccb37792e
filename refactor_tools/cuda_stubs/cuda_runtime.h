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
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <type_traits>

// Before the two macros below, so that Eigen sees a host compiler.
#define EIGEN_DONT_VECTORIZE
#include "unsupported/Eigen/CXX11/Tensor"

#define __CUDACC__ 1
#define __NVCC__ 1
#define CUDA_VERSION 13000

struct dim3 {
  constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1)
      : x(across), y(down), z(deep) {}
  unsigned x, y, z;
};
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

struct float2 {
  float x, y;
};
struct float3 {
  float x, y, z;
};
struct float4 {
  float x, y, z, w;
};
struct int2 {
  int x, y;
};
struct int4 {
  int x, y, z, w;
};
float2 make_float2(float, float);
float3 make_float3(float, float, float);
float4 make_float4(float, float, float, float);

using cudaStream_t = struct CUstream_st*;
enum cudaError_t { cudaSuccess };
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0,
                                 cudaStream_t = nullptr);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                           cudaStream_t = nullptr);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaStreamSynchronize(cudaStream_t);
const char* cudaGetErrorString(cudaError_t);
template <typename T>
cudaError_t cudaMalloc(T**, size_t);
cudaError_t cudaFree(void*);
cudaError_t cudaMemset(void*, int, size_t);
cudaError_t cudaMemsetAsync(void*, int, size_t, cudaStream_t = nullptr);
cudaError_t cudaMemcpy(void*, const void*, size_t, cudaMemcpyKind);
cudaError_t cudaMemcpyAsync(void*, const void*, size_t, cudaMemcpyKind,
                            cudaStream_t = nullptr);

void __syncwarp(unsigned = ~0U);
void __threadfence();
unsigned __ballot_sync(unsigned, int);
float __fdividef(float, float);
float rsqrtf(float);
double rsqrt(double);
int __float_as_int(float);
float __int_as_float(int);
template <typename T>
T __ldg(const T*);

#define FLUID2PHI_STUB(name)           \
  template <typename T, typename... U> \
  T name(T*, U...);
FLUID2PHI_STUB(atomicAdd)
FLUID2PHI_STUB(atomicSub)
FLUID2PHI_STUB(atomicMax)
FLUID2PHI_STUB(atomicMin)
FLUID2PHI_STUB(atomicExch)
FLUID2PHI_STUB(atomicCAS)
#undef FLUID2PHI_STUB

#define FLUID2PHI_STUB(name) \
  template <typename T>      \
  T name(unsigned, T, int, int = warpSize);
FLUID2PHI_STUB(__shfl_sync)
FLUID2PHI_STUB(__shfl_up_sync)
FLUID2PHI_STUB(__shfl_down_sync)
FLUID2PHI_STUB(__shfl_xor_sync)
#undef FLUID2PHI_STUB

template <typename A, typename B>
std::common_type_t<A, B> min(A, B);
template <typename A, typename B>
std::common_type_t<A, B> max(A, B);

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
