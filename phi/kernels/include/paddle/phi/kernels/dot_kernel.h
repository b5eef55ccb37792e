#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void DotKernel(const Context& dev_ctx, const DenseTensor& x,
               const DenseTensor& y, DenseTensor* out);

}  // namespace phi
