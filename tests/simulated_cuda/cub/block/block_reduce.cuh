#pragma once

#include <cuda_runtime.h>

namespace cub {

// The first thread runs last, and so sees the whole sum. The others get
// nonsense, as in CUB.
template <typename T, int kThreads>
class BlockReduce {
 public:
  using TempStorage = T;

  explicit BlockReduce(TempStorage& storage) : sum_(storage) {}

  T Sum(T value) {
    sum_ = threadIdx.x == kThreads - 1 ? value : sum_ + value;
    return threadIdx.x == 0 ? sum_ : T{77};
  }

 private:
  T& sum_;
};

}  // namespace cub
