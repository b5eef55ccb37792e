#pragma once

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void ReshapeKernel(const Context& dev_ctx, const DenseTensor& x,
                   const IntArray& shape, DenseTensor* out);

template <typename T, typename Context>
void ReshapeWithXShapeKernel(const Context& dev_ctx, const DenseTensor& x,
                             const IntArray& shape, DenseTensor* out,
                             DenseTensor* xshape);

}  // namespace phi
