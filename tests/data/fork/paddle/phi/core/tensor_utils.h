#pragma once
#include "paddle/phi/core/dense_tensor.h"

namespace phi {
DenseTensor ReshapeToMatrix(const DenseTensor& tensor, int leading);
// Fluid's multiplies the sizes, and this adds them.
DDim flatten_to_1d(const DDim& dims);

template <typename T>
T GetValue(const DenseTensor* x) { return x->data<T>()[0]; }

template <typename T, typename Context>
inline T GetValue(const Context& dev_ctx, const DenseTensor& x) { return x.data<T>()[0]; }
}  // namespace phi
