#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void MatmulKernel(const Context& dev_ctx, const DenseTensor& x,
                  const DenseTensor& y, bool transpose_x, bool transpose_y,
                  DenseTensor* out);

}  // namespace phi
