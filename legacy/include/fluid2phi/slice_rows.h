// `rewrite` writes this where it cannot show that a slice has a row. phi's
// Slice() accepts an empty range, for which fluid's throws.
#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace paddle::framework {

inline ::phi::DenseTensor SliceRows(const ::phi::DenseTensor& tensor,
                                    int64_t begin, int64_t end) {
  return tensor.Slice(begin, end, ::fluid2phi::internal::EmptySlice::kRejected);
}

inline ::phi::DenseTensor SliceRows(const ::phi::DenseTensor* tensor,
                                    int64_t begin, int64_t end) {
  return SliceRows(*tensor, begin, end);
}

}  // namespace paddle::framework
