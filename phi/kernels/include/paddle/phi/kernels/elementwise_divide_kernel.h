#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void DivideKernel(const Context& dev_ctx, const DenseTensor& x,
                  const DenseTensor& y, DenseTensor* out);

// The input of lower rank starts at `axis` of the other; -1 aligns their ends.
template <typename T, typename Context>
void DivideRawKernel(const Context& dev_ctx, const DenseTensor& x,
                     const DenseTensor& y, int axis, DenseTensor* out);

}  // namespace phi
