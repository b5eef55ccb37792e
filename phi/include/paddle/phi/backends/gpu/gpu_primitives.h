#pragma once

#include <cstdint>
#include <type_traits>

#include "fluid2phi/internal/complex_number.h"
#include "fluid2phi/internal/short_float.h"
#include "paddle/phi/backends/gpu/gpu_helper.h"

#ifdef __CUDACC__
namespace fluid2phi::internal {

// Replaces the value at `address` by `update` of it, and returns the old one.
template <typename T, typename Update>
__device__ T UpdateAtomically(T* address, Update update) {
  using Word = std::conditional_t<
      sizeof(T) == 2, unsigned short,
      std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>>;
  auto* word = reinterpret_cast<Word*>(address);
  for (Word seen = *word;;) {
    const T old = BitCast<T>(seen);
    const Word found = atomicCAS(word, seen, BitCast<Word>(update(old)));
    if (found == seen) return old;
    seen = found;
  }
}

}  // namespace fluid2phi::internal
#endif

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
inline __device__ unsigned CudaAtomicAdd(unsigned* address, unsigned value) {
  return atomicAdd(address, value);
}
inline __device__ unsigned long long CudaAtomicAdd(unsigned long long* address,
                                                   unsigned long long value) {
  return atomicAdd(address, value);
}
// For float16 and bfloat16.
template <typename T, typename = typename T::Format>
__device__ T CudaAtomicAdd(T* address, std::common_type_t<T> value) {
  return ::fluid2phi::internal::UpdateAtomically(
      address, [value](T old) { return old + value; });
}
// Each part is atomic, but not the two together.
template <typename T, typename Part>
__device__ T
CudaAtomicAdd(::fluid2phi::internal::ComplexNumber<T, Part>* address,
              std::common_type_t<T> value) {
  return T(atomicAdd(&address->real, value.real),
           atomicAdd(&address->imag, value.imag));
}

template <typename T>
__device__ T CudaAtomicMax(T* address, std::common_type_t<T> value) {
  return ::fluid2phi::internal::UpdateAtomically(
      address, [value](T old) { return old < value ? value : old; });
}
template <typename T>
__device__ T CudaAtomicMin(T* address, std::common_type_t<T> value) {
  return ::fluid2phi::internal::UpdateAtomically(
      address, [value](T old) { return value < old ? value : old; });
}
#endif

}  // namespace phi
