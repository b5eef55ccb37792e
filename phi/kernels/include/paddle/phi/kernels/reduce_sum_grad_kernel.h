#pragma once

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void ReduceSumGradKernel(const Context& dev_ctx, const DenseTensor& x,
                         const DenseTensor& out_grad, const IntArray& dims,
                         bool keep_dim, bool reduce_all, DenseTensor* x_grad);

}  // namespace phi
