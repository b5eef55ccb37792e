#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void BitwiseAndKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void BitwiseOrKernel(const Context& dev_ctx, const DenseTensor& x,
                     const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void BitwiseXorKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void BitwiseNotKernel(const Context& dev_ctx, const DenseTensor& x,
                      DenseTensor* out);

}  // namespace phi
