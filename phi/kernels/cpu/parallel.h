#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"

namespace fluid2phi::kernels {

// Calls work(begin, end) on ranges that cover [0, count), on as many threads as pay off when each item touches `bytes_each`. Rethrows what a call throws.
void ParallelFor(int64_t count, int64_t bytes_each, absl::FunctionRef<void(int64_t, int64_t)> work);

}  // namespace fluid2phi::kernels
