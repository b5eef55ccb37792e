#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void MatmulGradKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, const DenseTensor& dout,
                      bool transpose_x, bool transpose_y, DenseTensor* dx,
                      DenseTensor* dy);

}  // namespace phi
