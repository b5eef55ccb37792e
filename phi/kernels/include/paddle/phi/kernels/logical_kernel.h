#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void LogicalAndKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void LogicalOrKernel(const Context& dev_ctx, const DenseTensor& x,
                     const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void LogicalXorKernel(const Context& dev_ctx, const DenseTensor& x,
                      const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void LogicalNotKernel(const Context& dev_ctx, const DenseTensor& x,
                      DenseTensor* out);

}  // namespace phi
