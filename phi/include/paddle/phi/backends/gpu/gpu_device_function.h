// Exchanges between the threads of a warp or block, for every element type.
#pragma once

#include <cstring>

#include "paddle/phi/common/data_type.h"

#ifdef __CUDACC__
#define FULL_WARP_MASK 0xFFFFFFFF
#define CREATE_SHFL_MASK(mask, predicate) \
  mask = __ballot_sync(FULL_WARP_MASK, (predicate))

// The cases of a switch over a block's size. In each, the statement sees that
// size as the constant kPowerOfTwoDim.
#define CUDA_LAUNCH_KERNEL_BASE(size, ...) \
  case (size): {                           \
    constexpr int kPowerOfTwoDim = (size); \
    __VA_ARGS__;                           \
    break;                                 \
  }
#define CUDA_LAUNCH_KERNEL_HELPER(...)      \
  CUDA_LAUNCH_KERNEL_BASE(32, __VA_ARGS__)  \
  CUDA_LAUNCH_KERNEL_BASE(64, __VA_ARGS__)  \
  CUDA_LAUNCH_KERNEL_BASE(128, __VA_ARGS__) \
  CUDA_LAUNCH_KERNEL_BASE(256, __VA_ARGS__) \
  CUDA_LAUNCH_KERNEL_BASE(512, __VA_ARGS__) \
  CUDA_LAUNCH_KERNEL_BASE(1024, __VA_ARGS__)

namespace fluid2phi::internal {

// Moves a value of any type as 32-bit words.
template <typename T, typename Shuffle>
__device__ T ShuffleWords(T value, Shuffle shuffle) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  memcpy(words, &value, sizeof(T));
  for (unsigned& word : words) word = shuffle(word);
  memcpy(&value, words, sizeof(T));
  return value;
}

}  // namespace fluid2phi::internal

namespace phi::backends::gpu {

template <typename T>
__device__ T CudaShuffleDownSync(unsigned mask, T value, int delta,
                                 int width = 32) {
  return ::fluid2phi::internal::ShuffleWords(value, [=](unsigned word) {
    return __shfl_down_sync(mask, word, delta, width);
  });
}

template <typename T>
__device__ T CudaShuffleXorSync(unsigned mask, T value, int lane_mask = 32) {
  return ::fluid2phi::internal::ShuffleWords(value, [=](unsigned word) {
    return __shfl_xor_sync(mask, word, lane_mask);
  });
}

template <typename T>
__device__ T CudaShuffleSync(unsigned mask, T value, int lane, int width = 32) {
  return ::fluid2phi::internal::ShuffleWords(value, [=](unsigned word) {
    return __shfl_sync(mask, word, lane, width);
  });
}

// Gives thread 0 the sum over the first `count` threads. Every thread of the
// block calls it, with its own number as `thread`.
template <typename T>
__device__ T reduceSum(T value, int thread, int count) {
  constexpr int kWarp = 32;
  __shared__ T warp_sums[kWarp];
  // Lanes from `lanes` on may not exist, so nothing is taken from them.
  const auto sum_lanes = [thread](T sum, int lanes) {
    const int lane = thread % kWarp;
    if (lane >= lanes) return sum;
    const unsigned mask = lanes >= kWarp ? FULL_WARP_MASK : (1U << lanes) - 1;
    for (int delta = kWarp / 2; delta > 0; delta /= 2) {
      const T other = gpu::CudaShuffleDownSync(mask, sum, delta);
      if (lane + delta < lanes) sum += other;
    }
    return sum;
  };
  value = sum_lanes(value, count - thread / kWarp * kWarp);
  __syncthreads();  // An earlier call may still be reading warp_sums.
  if (thread % kWarp == 0) warp_sums[thread / kWarp] = value;
  __syncthreads();
  const int warps = (count + kWarp - 1) / kWarp;
  return thread < warps ? sum_lanes(warp_sums[thread], warps) : value;
}

}  // namespace phi::backends::gpu
#endif
