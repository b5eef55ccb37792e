#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void CastKernel(const Context& dev_ctx, const DenseTensor& x,
                DataType out_dtype, DenseTensor* out);

}  // namespace phi
