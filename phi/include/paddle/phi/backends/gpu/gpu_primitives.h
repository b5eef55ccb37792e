#pragma once

#include <cstdint>

#include "paddle/phi/backends/gpu/gpu_helper.h"

namespace phi {

constexpr int PADDLE_CUDA_NUM_THREADS = 512;

#ifdef __CUDACC__
// Each returns the value that was at `address` before.
inline __device__ float CudaAtomicAdd(float* address, float value) {
  return atomicAdd(address, value);
}
inline __device__ double CudaAtomicAdd(double* address, double value) {
  return atomicAdd(address, value);
}
inline __device__ int CudaAtomicAdd(int* address, int value) {
  return atomicAdd(address, value);
}
inline __device__ int64_t CudaAtomicAdd(int64_t* address, int64_t value) {
  using Word = unsigned long long;
  return atomicAdd(reinterpret_cast<Word*>(address), static_cast<Word>(value));
}
#endif

}  // namespace phi
