// Barriers, shuffles and votes.
#pragma once

#include <cstdint>
#include <cstring>

#include "fluid2phi/emulator/launch.h"

namespace fluid2phi::emulator {

inline int ThreadNumber() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
inline int Lane() { return ThreadNumber() % warpSize; }

// Waits for the block's threads that have not returned, and counts their ayes.
int MeetBlock(bool vote);
// Likewise, and gives each thread's `own` by its number. The next barrier must
// come before any of them goes out of scope.
const void* const* ShowToBlock(const void* own);

struct WarpValues {
  unsigned present;
  uint64_t of_lane[warpSize];
};
// Waits for the lanes of `mask`. Those that have returned, or that wait
// elsewhere, are absent, and their values mean nothing.
WarpValues MeetWarp(unsigned mask, uint64_t own);

template <typename T>
auto Shuffle(unsigned mask, T value, int from_lane) {
  // CUDA has overloads for int and wider types, to which the others promote.
  auto result = +value;
  static_assert(sizeof(result) <= sizeof(uint64_t));
  uint64_t bits = 0;
  std::memcpy(&bits, &result, sizeof(result));
  bits = MeetWarp(mask, bits).of_lane[from_lane];
  std::memcpy(static_cast<void*>(&result), &bits, sizeof(result));
  return result;
}

}  // namespace fluid2phi::emulator

inline void __syncthreads() { ::fluid2phi::emulator::MeetBlock(false); }
inline int __syncthreads_count(int vote) {
  return ::fluid2phi::emulator::MeetBlock(vote != 0);
}
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) > 0; }
inline int __syncthreads_and(int vote) { return !__syncthreads_or(!vote); }
// One thread runs at a time, so only the compiler has to be held back.
inline void __threadfence() { __asm__ volatile("" ::: "memory"); }
inline void __threadfence_block() { __threadfence(); }

inline void __syncwarp(unsigned mask = ~0U) {
  ::fluid2phi::emulator::MeetWarp(mask, 0);
}
inline unsigned __ballot_sync(unsigned mask, int vote) {
  const auto warp = ::fluid2phi::emulator::MeetWarp(mask, vote != 0);
  unsigned ayes = 0;
  for (int lane = 0; lane < warpSize; ++lane)
    ayes |= (warp.of_lane[lane] & 1) << lane;
  return ayes & warp.present;
}
inline int __any_sync(unsigned mask, int vote) {
  return __ballot_sync(mask, vote) != 0;
}
inline int __all_sync(unsigned mask, int vote) {
  return !__any_sync(mask, !vote);
}
inline unsigned __activemask() { return __ballot_sync(~0U, 1); }

// `width` cuts the warp into segments. A lane whose source lies beyond its
// segment keeps its value.
template <typename T>
auto __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
  const int lane = ::fluid2phi::emulator::Lane();
  return ::fluid2phi::emulator::Shuffle(
      mask, value, lane / width * width + (source & (width - 1)));
}
template <typename T>
auto __shfl_up_sync(unsigned mask, T value, unsigned delta,
                    int width = warpSize) {
  const unsigned lane = ::fluid2phi::emulator::Lane();
  return ::fluid2phi::emulator::Shuffle(
      mask, value, lane % width < delta ? lane : lane - delta);
}
template <typename T>
auto __shfl_down_sync(unsigned mask, T value, unsigned delta,
                      int width = warpSize) {
  const unsigned lane = ::fluid2phi::emulator::Lane();
  return ::fluid2phi::emulator::Shuffle(
      mask, value, delta < width - lane % width ? lane + delta : lane);
}
template <typename T>
auto __shfl_xor_sync(unsigned mask, T value, int lane_mask,
                     int width = warpSize) {
  const int lane = ::fluid2phi::emulator::Lane();
  const int other = (lane ^ lane_mask) & (warpSize - 1);
  return ::fluid2phi::emulator::Shuffle(
      mask, value, other / width > lane / width ? lane : other);
}
