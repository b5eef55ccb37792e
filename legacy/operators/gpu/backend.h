#pragma once

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <algorithm>

#include "fluid.h"

#define FLUID2PHI_LIBRARY CUDA

namespace fluid2phi::operators {
inline namespace FLUID2PHI_LIBRARY {

using KernelPlace = platform::CUDAPlace;

template <typename Function>
__global__ void ForEachKernel(int64_t count, Function function) {
  CUDA_KERNEL_LOOP_TYPE(index, count, int64_t) { function(index); }
}

template <typename Function>
void ForEach(const ExecutionContext& ctx, int64_t count, Function function) {
  if (count == 0) return;
  constexpr int kThreads = 128;
  cudaLaunchConfig_t config{};
  config.blockDim = dim3(kThreads);
  config.gridDim = dim3(
      static_cast<unsigned>(std::min<int64_t>(count / kThreads + 1, 1 << 16)));
  config.stream = ctx.cuda_device_context().stream();
  PADDLE_ENFORCE_GPU_SUCCESS(
      cudaLaunchKernelEx(&config, &ForEachKernel<Function>, count, function));
}

// c += a b, for row-major matrices: a is [m, k] and b is [k, n] once
// transposed.
template <typename T>
void AddProduct(const ExecutionContext& ctx, int m, int n, int k, const T* a,
                bool trans_a, const T* b, bool trans_b, T* c) {
  cublasHandle_t handle = ctx.cuda_device_context().cublas_handle();
  const T one = 1;
  // Read as column-major, each matrix is its transpose, so the factors swap.
  const auto call = [&](auto gemm) {
    return gemm(handle, trans_b ? CUBLAS_OP_T : CUBLAS_OP_N,
                trans_a ? CUBLAS_OP_T : CUBLAS_OP_N, n, m, k, &one, b,
                trans_b ? k : n, a, trans_a ? m : k, &one, c, n);
  };
  if constexpr (std::is_same_v<T, float>) {
    PADDLE_ENFORCE_GPU_SUCCESS(call(cublasSgemm));
  } else {
    PADDLE_ENFORCE_GPU_SUCCESS(call(cublasDgemm));
  }
}

}  // namespace FLUID2PHI_LIBRARY
}  // namespace fluid2phi::operators
