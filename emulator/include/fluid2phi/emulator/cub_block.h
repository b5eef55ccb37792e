// CUB's collectives of a warp and a block. They keep nothing in their storage.
#pragma once

#include <cstring>
#include <utility>

#include "fluid2phi/emulator/cub_values.h"

namespace fluid2phi::emulator {

struct NoStorage {};

// The values of [first, first + count) combined in the order of a warp's
// shuffles, so that sums round much as on hardware.
template <typename T, typename Combine>
T ReduceLanes(const void* const* values, int first, int count,
              Combine combine) {
  if (count == 1) return *static_cast<const T*>(values[first]);
  int half = 1;
  while (half * 2 < count) half *= 2;
  return combine(ReduceLanes<T>(values, first, half, combine),
                 ReduceLanes<T>(values, first + half, count - half, combine));
}

// What each thread of the block has shown. A block that is smaller than the
// collective expects, or a thread that has returned, is a fault.
inline const void* const* ShowToAll(const void* own, int threads) {
  const void* const* values = ShowToBlock(own);
  for (int i = 0; ThreadNumber() == 0 && i < threads; ++i) {
    if (values[i] == nullptr) __trap();
  }
  return values;
}

}  // namespace fluid2phi::emulator

namespace cub {

template <typename T, int kLanes = warpSize>
class WarpReduce {
 public:
  using TempStorage = ::fluid2phi::emulator::NoStorage;

  explicit WarpReduce(TempStorage& /*storage*/) {}

  // Only the first lane gets the result.
  template <typename Combine>
  T Reduce(T value, Combine combine, int valid = kLanes) {
    const int lane = LaneId() % kLanes;
    const unsigned mask = ~0U >> (warpSize - kLanes) << (LaneId() - lane);
    for (int delta = 1; delta < kLanes; delta *= 2) {
      unsigned words[(sizeof(T) + 3) / 4] = {};
      std::memcpy(words, &value, sizeof(T));
      for (unsigned& word : words) word = __shfl_down_sync(mask, word, delta);
      T other = value;
      std::memcpy(static_cast<void*>(&other), words, sizeof(T));
      if (lane + delta < valid) value = combine(value, other);
    }
    return value;
  }
  T Sum(T value, int valid = kLanes) {
    return Reduce(value, cub::Sum(), valid);
  }
};

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};

template <typename T, int kWidth,
          BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int kHeight = 1,
          int kDepth = 1>
class BlockReduce {
 public:
  using TempStorage = ::fluid2phi::emulator::NoStorage;
  static constexpr int kThreads = kWidth * kHeight * kDepth;

  BlockReduce() = default;
  explicit BlockReduce(TempStorage& /*storage*/) {}

  // Only the first thread gets the result.
  template <typename Combine>
  T Reduce(const T value, Combine combine, int valid = kThreads) {
    namespace emulator = ::fluid2phi::emulator;
    valid = min(valid, kThreads);
    const void* const* values = emulator::ShowToAll(&value, valid);
    T total = value;
    for (int first = 0; emulator::ThreadNumber() == 0 && first < valid;
         first += warpSize) {
      const T of_warp = emulator::ReduceLanes<T>(
          values, first, min(valid - first, warpSize), combine);
      total = first == 0 ? of_warp : static_cast<T>(combine(total, of_warp));
    }
    __syncthreads();
    return total;
  }
  T Sum(T value, int valid = kThreads) {
    return Reduce(value, cub::Sum(), valid);
  }
};

template <typename T, int kThreads>
class BlockScan {
 public:
  using TempStorage = ::fluid2phi::emulator::NoStorage;

  BlockScan() = default;
  explicit BlockScan(TempStorage& /*storage*/) {}

  template <typename Combine>
  void InclusiveScan(T value, T& result, Combine combine) {
    result = Scanned(value, combine).through;
  }
  void InclusiveSum(T value, T& result) { InclusiveScan(value, result, Sum()); }
  void InclusiveSum(T value, T& result, T& total) {
    const Sums sums = Scanned(value, Sum());
    result = sums.through;
    total = sums.total;
  }
  void ExclusiveSum(T value, T& result) {
    result = Scanned(value, Sum()).before;
  }
  void ExclusiveSum(T value, T& result, T& total) {
    const Sums sums = Scanned(value, Sum());
    result = sums.before;
    total = sums.total;
  }

  // `prefix_for` is given the block's total, and returns what precedes it.
  template <int kItems, typename Combine, typename Callback>
  void InclusiveScan(T (&items)[kItems], T (&results)[kItems], Combine combine,
                     Callback& prefix_for) {
    T running = Preceding(items, combine, prefix_for);
    for (int i = 0; i < kItems; ++i)
      results[i] = running = combine(running, items[i]);
  }
  template <int kItems, typename Combine, typename Callback>
  void ExclusiveScan(T (&items)[kItems], T (&results)[kItems], Combine combine,
                     Callback& prefix_for) {
    T running = Preceding(items, combine, prefix_for);
    for (int i = 0; i < kItems; ++i)
      results[i] = std::exchange(running, combine(running, items[i]));
  }

 private:
  struct Sums {
    T before, through, total;
  };

  // The first thread works them out for all.
  template <typename Combine>
  static Sums Scanned(T value, Combine combine) {
    Sums own{T(), value, value};
    const void* const* all = ::fluid2phi::emulator::ShowToAll(&own, kThreads);
    const auto of = [all](int thread) -> Sums& {
      return *static_cast<Sums*>(const_cast<void*>(all[thread]));
    };
    if (::fluid2phi::emulator::ThreadNumber() == 0) {
      for (int i = 1; i < kThreads; ++i) {
        of(i).before = of(i - 1).through;
        of(i).through = combine(of(i).before, of(i).through);
      }
      for (int i = 0; i < kThreads; ++i) of(i).total = of(kThreads - 1).through;
    }
    __syncthreads();
    return own;
  }

  // All that comes before this thread's items. The first warp calls back, and
  // its first lane's answer counts.
  template <int kItems, typename Combine, typename Callback>
  static T Preceding(T (&items)[kItems], Combine combine,
                     Callback& prefix_for) {
    const int thread = ::fluid2phi::emulator::ThreadNumber();
    T own = items[0];
    for (int i = 1; i < kItems; ++i) own = combine(own, items[i]);
    const Sums sums = Scanned(own, combine);
    const T answer = thread < warpSize ? prefix_for(sums.total) : own;
    const T prefix = *static_cast<const T*>(
        ::fluid2phi::emulator::ShowToAll(&answer, kThreads)[0]);
    __syncthreads();
    return thread == 0 ? prefix : static_cast<T>(combine(prefix, sums.before));
  }
};

// With each of these, a thread has items that follow each other in memory.
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
};

template <typename T, int kThreads, int kItems,
          BlockLoadAlgorithm = BLOCK_LOAD_DIRECT>
class BlockLoad {
 public:
  using TempStorage = ::fluid2phi::emulator::NoStorage;

  BlockLoad() = default;
  explicit BlockLoad(TempStorage& /*storage*/) {}

  template <typename Iterator>
  void Load(Iterator from, T (&items)[kItems], int valid = kThreads * kItems) {
    const int first = ::fluid2phi::emulator::ThreadNumber() * kItems;
    for (int i = 0; i < kItems && first + i < valid; ++i)
      items[i] = from[first + i];
  }
  template <typename Iterator, typename Filler>
  void Load(Iterator from, T (&items)[kItems], int valid, Filler past_the_end) {
    for (T& item : items) item = past_the_end;
    Load(from, items, valid);
  }
};

template <typename T, int kThreads, int kItems,
          BlockStoreAlgorithm = BLOCK_STORE_DIRECT>
class BlockStore {
 public:
  using TempStorage = ::fluid2phi::emulator::NoStorage;

  BlockStore() = default;
  explicit BlockStore(TempStorage& /*storage*/) {}

  template <typename Iterator>
  void Store(Iterator to, T (&items)[kItems], int valid = kThreads * kItems) {
    const int first = ::fluid2phi::emulator::ThreadNumber() * kItems;
    for (int i = 0; i < kItems && first + i < valid; ++i)
      to[first + i] = items[i];
  }
};

}  // namespace cub
