#pragma once

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void SumKernel(const Context& dev_ctx, const DenseTensor& x,
               const IntArray& dims, DataType out_dtype, bool keep_dim,
               DenseTensor* out);

template <typename T, typename Context>
void SumRawKernel(const Context& dev_ctx, const DenseTensor& x,
                  const IntArray& dims, bool keep_dim, bool reduce_all,
                  DataType out_dtype, DenseTensor* out);

}  // namespace phi
