// CUB's algorithms on whole arrays. As in CUB, a call without scratch memory
// only says how much it needs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

#include "fluid2phi/emulator/cub_values.h"

namespace fluid2phi::emulator {

template <typename Iterator>
using ElementOf = std::decay_t<decltype(std::declval<Iterator>()[0])>;

template <typename... Iterators>
void RequireArrays(int64_t count, Iterators... iterators) {
  const auto require = [&](auto each) {
    if constexpr (std::is_pointer_v<decltype(each)>)
      RequireOnDevice("CUB", each, count * sizeof(*each));
  };
  (require(iterators), ...);
}

template <typename Work>
cudaError_t QueueWithScratch(void* scratch, size_t& bytes, cudaStream_t stream,
                             Work work) {
  constexpr size_t kNeeded = 256;
  if (scratch == nullptr) {
    bytes = kNeeded;
    return cudaSuccess;
  }
  if (bytes < kNeeded) return cudaErrorInvalidValue;
  return QueueHostWork(stream, [=]() mutable {
    RequireOnDevice("CUB", scratch, kNeeded);
    work();
  });
}

// A number whose order is that of a radix sort by bits [begin, end) of `key`.
template <typename Key>
uint64_t RadixDigits(Key key, int begin, int end) {
  constexpr uint64_t kSign = uint64_t{1} << (8 * sizeof(Key) - 1);
  uint64_t bits = 0;
  std::memcpy(&bits, &key, sizeof(Key));
  if constexpr (!std::is_integral_v<Key>) {
    // The two zeros are equal.
    bits = bits > kSign ? ~bits : bits | kSign;
  } else if constexpr (std::is_signed_v<Key>) {
    bits ^= kSign;
  }
  return begin < end ? bits << (64 - end) >> (64 - end + begin) : 0;
}

template <typename Key, typename Value>
struct RadixSort {
  void Sort(int64_t first, int64_t last) const {
    if (last <= first) return;
    RequireArrays(last - first, keys + first, sorted_keys + first,
                  values + first, sorted_values + first);
    std::vector<std::pair<Key, Value>> pairs;
    for (int64_t i = first; i < last; ++i)
      pairs.emplace_back(keys[i], values[i]);
    const auto rank = [this](const auto& pair) {
      const uint64_t digits = RadixDigits(pair.first, begin_bit, end_bit);
      return descends ? ~digits : digits;
    };
    std::stable_sort(
        pairs.begin(), pairs.end(),
        [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    for (int64_t i = first; i < last; ++i) {
      sorted_keys[i] = pairs[i - first].first;
      sorted_values[i] = pairs[i - first].second;
    }
  }

  const Key* keys;
  Key* sorted_keys;
  const Value* values;
  Value* sorted_values;
  int begin_bit;
  int end_bit;
  bool descends;
};

}  // namespace fluid2phi::emulator

namespace cub {

#define FLUID2PHI_SORT_PAIRS(name, descends)                                \
  template <typename Key, typename Value>                                   \
  static cudaError_t name(void* scratch, size_t& bytes, const Key* keys,    \
                          Key* sorted_keys, const Value* values,            \
                          Value* sorted_values, int64_t count,              \
                          int begin_bit = 0, int end_bit = 8 * sizeof(Key), \
                          cudaStream_t stream = nullptr) {                  \
    const ::fluid2phi::emulator::RadixSort<Key, Value> sort{keys,           \
                                                            sorted_keys,    \
                                                            values,         \
                                                            sorted_values,  \
                                                            begin_bit,      \
                                                            end_bit,        \
                                                            descends};      \
    return ::fluid2phi::emulator::QueueWithScratch(                         \
        scratch, bytes, stream, [=] { sort.Sort(0, count); });              \
  }
struct DeviceRadixSort {
  FLUID2PHI_SORT_PAIRS(SortPairs, false)
  FLUID2PHI_SORT_PAIRS(SortPairsDescending, true)
};
#undef FLUID2PHI_SORT_PAIRS

#define FLUID2PHI_SORT_SEGMENTS(name, descends)                            \
  template <typename Key, typename Value, typename Begins, typename Ends>  \
  static cudaError_t name(                                                 \
      void* scratch, size_t& bytes, const Key* keys, Key* sorted_keys,     \
      const Value* values, Value* sorted_values, int64_t /*count*/,        \
      int64_t segments, Begins begins, Ends ends, int begin_bit = 0,       \
      int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr) {      \
    const ::fluid2phi::emulator::RadixSort<Key, Value> sort{keys,          \
                                                            sorted_keys,   \
                                                            values,        \
                                                            sorted_values, \
                                                            begin_bit,     \
                                                            end_bit,       \
                                                            descends};     \
    return ::fluid2phi::emulator::QueueWithScratch(                        \
        scratch, bytes, stream, [=] {                                      \
          ::fluid2phi::emulator::RequireArrays(segments, begins, ends);    \
          for (int64_t i = 0; i < segments; ++i)                           \
              sort.Sort(begins[i], ends[i]);                               \
        });                                                                \
  }
struct DeviceSegmentedRadixSort {
  FLUID2PHI_SORT_SEGMENTS(SortPairs, false)
  FLUID2PHI_SORT_SEGMENTS(SortPairsDescending, true)
};
#undef FLUID2PHI_SORT_SEGMENTS

struct DeviceReduce {
  template <typename In, typename Out, typename Combine, typename T>
  static cudaError_t Reduce(void* scratch, size_t& bytes, In in, Out out,
                            int64_t count, Combine combine, T start,
                            cudaStream_t stream = nullptr) {
    return ::fluid2phi::emulator::QueueWithScratch(
        scratch, bytes, stream, [=]() mutable {
          ::fluid2phi::emulator::RequireArrays(count, in);
          ::fluid2phi::emulator::RequireArrays(1, out);
          std::decay_t<decltype(combine(start, in[0]))> total = start;
          for (int64_t i = 0; i < count; ++i) total = combine(total, in[i]);
          out[0] = total;
        });
  }
  template <typename In, typename Out>
  static cudaError_t Sum(void* scratch, size_t& bytes, In in, Out out,
                         int64_t count, cudaStream_t stream = nullptr) {
    return Reduce(scratch, bytes, in, out, count, cub::Sum(),
                  ::fluid2phi::emulator::ElementOf<Out>(), stream);
  }
};

struct DeviceScan {
  template <typename In, typename Out, typename Combine>
  static cudaError_t InclusiveScan(void* scratch, size_t& bytes, In in, Out out,
                                   Combine combine, int64_t count,
                                   cudaStream_t stream = nullptr) {
    return ::fluid2phi::emulator::QueueWithScratch(
        scratch, bytes, stream, [=]() mutable {
          ::fluid2phi::emulator::RequireArrays(count, in, out);
          if (count == 0) return;
          const ::fluid2phi::emulator::ElementOf<In> first = in[0];
          std::decay_t<decltype(combine(first, first))> total = first;
          out[0] = total;
          for (int64_t i = 1; i < count; ++i)
            out[i] = total = combine(total, in[i]);
        });
  }
  template <typename In, typename Out>
  static cudaError_t InclusiveSum(void* scratch, size_t& bytes, In in, Out out,
                                  int64_t count,
                                  cudaStream_t stream = nullptr) {
    return InclusiveScan(scratch, bytes, in, out, Sum(), count, stream);
  }
  template <typename In, typename Out>
  static cudaError_t ExclusiveSum(void* scratch, size_t& bytes, In in, Out out,
                                  int64_t count,
                                  cudaStream_t stream = nullptr) {
    return ::fluid2phi::emulator::QueueWithScratch(scratch, bytes, stream, [=] {
      ::fluid2phi::emulator::RequireArrays(count, in, out);
      decltype(in[0] + in[0]) total{};
      for (int64_t i = 0; i < count; ++i)
        out[i] = std::exchange(total, total + in[i]);
    });
  }
};

}  // namespace cub
