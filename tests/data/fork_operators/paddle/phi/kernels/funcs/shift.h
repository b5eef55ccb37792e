#pragma once
#include "paddle/phi/core/dense_tensor.h"

namespace phi {
namespace funcs {
template <typename T>
void Shift(const DenseTensor& x, float by, T* out) {
  for (int64_t i = 0; i < x.numel(); ++i) out[i] = x.data<T>()[i] + by;
}
}  // namespace funcs
}  // namespace phi
