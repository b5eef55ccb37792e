#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void DivideGradKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, const DenseTensor& out,
                      const DenseTensor& dout, int axis, DenseTensor* dx,
                      DenseTensor* dy);

}  // namespace phi
