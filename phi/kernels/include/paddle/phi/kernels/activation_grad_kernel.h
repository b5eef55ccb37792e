#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void ExpGradKernel(const Context& dev_ctx, const DenseTensor& out,
                   const DenseTensor& dout, DenseTensor* dx);

}  // namespace phi
