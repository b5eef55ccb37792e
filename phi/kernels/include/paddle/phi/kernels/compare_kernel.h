#pragma once

#include "paddle/phi/core/dense_tensor.h"

namespace phi {

template <typename T, typename Context>
void LessThanKernel(const Context& dev_ctx, const DenseTensor& x,
                    const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void LessEqualKernel(const Context& dev_ctx, const DenseTensor& x,
                     const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void GreaterThanKernel(const Context& dev_ctx, const DenseTensor& x,
                       const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void GreaterEqualKernel(const Context& dev_ctx, const DenseTensor& x,
                        const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void EqualKernel(const Context& dev_ctx, const DenseTensor& x,
                 const DenseTensor& y, DenseTensor* out);

template <typename T, typename Context>
void NotEqualKernel(const Context& dev_ctx, const DenseTensor& x,
                    const DenseTensor& y, DenseTensor* out);

}  // namespace phi
