#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void FlattenKernel(const Context& dev_ctx, const DenseTensor& x, int start_axis,
                   int stop_axis, DenseTensor* out);

template <typename T, typename Context>
void FlattenWithXShapeKernel(const Context& dev_ctx, const DenseTensor& x,
                             int start_axis, int stop_axis, DenseTensor* out,
                             DenseTensor* xshape);

}  // namespace phi
