#pragma once

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void FullKernel(const Context& dev_ctx, const IntArray& shape,
                const Scalar& val, DataType dtype, DenseTensor* out);

}  // namespace phi
