#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void DotGradKernel(const Context& dev_ctx, const DenseTensor& x,
                   const DenseTensor& y, const DenseTensor& dout,
                   DenseTensor* dx, DenseTensor* dy);

}  // namespace phi
