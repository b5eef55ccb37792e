#pragma once

#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void ScaleKernel(const Context& dev_ctx, const DenseTensor& x,
                 const Scalar& scale, const Scalar& bias, bool bias_after_scale,
                 DenseTensor* out);

}  // namespace phi
