#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace cub {

struct DeviceRadixSort {
  // Without scratch memory it only says how much it needs, as CUB does.
  template <typename Value>
  static cudaError_t SortPairs(void* scratch, size_t& scratch_bytes,
                               const uint64_t* keys, uint64_t* sorted_keys,
                               const Value* values, Value* sorted_values,
                               int64_t count, int begin_bit, int end_bit,
                               cudaStream_t stream) {
    scratch_bytes = 1;
    if (scratch == nullptr) return 0;
    return fluid2phi::test::RunOnSimulatedGpu(stream, [&] {
      const auto digits = [&](int64_t index) {
        return keys[index] << (64 - end_bit) >> (64 - end_bit + begin_bit);
      };
      std::vector<int64_t> order(count);
      std::iota(order.begin(), order.end(), 0);
      std::stable_sort(order.begin(), order.end(), [&](int64_t a, int64_t b) {
        return digits(a) < digits(b);
      });
      for (int64_t i = 0; i < count; ++i) {
        sorted_keys[i] = keys[order[i]];
        sorted_values[i] = values[order[i]];
      }
    });
  }
};

}  // namespace cub
