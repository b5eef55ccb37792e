#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void FlattenGradKernel(const Context& dev_ctx, const DenseTensor& x,
                       const DenseTensor& out_grad, DenseTensor* x_grad);

}  // namespace phi
