// The names of the runtime and of Thrust that CUDA 13 no longer has.
// A port has a copy, and one file may meet both, so `#pragma once` will not do.
#ifndef FLUID2PHI_OLD_CUDA_H_
#define FLUID2PHI_OLD_CUDA_H_

#include <cuda_runtime.h>

#if CUDART_VERSION >= 13000
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

namespace thrust {

template <typename Argument, typename Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <typename First, typename Second, typename Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <typename T>
struct identity : unary_function<T, T> {
  __host__ __device__ T operator()(const T& value) const { return value; }
};

}  // namespace thrust
#elif !defined(FLUID2PHI_LEAN_HEADERS) && __has_include(<thrust/functional.h>)
#include <thrust/functional.h>
#endif

#endif  // FLUID2PHI_OLD_CUDA_H_
