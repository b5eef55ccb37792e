#pragma once

#include <vector>

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

// Both write in place when `out` has the memory of `x`. fluid2phi/indexing.h
// explains the slices.
template <typename T, typename Context>
void SetValueKernel(const Context& dev_ctx, const DenseTensor& x,
                    const IntArray& starts, const IntArray& ends,
                    const IntArray& steps, const std::vector<int64_t>& axes,
                    const std::vector<int64_t>& decrease_axes,
                    const std::vector<int64_t>& none_axes,
                    const std::vector<int64_t>& shape,
                    const std::vector<Scalar>& values, DenseTensor* out);

template <typename T, typename Context>
void SetTensorValueKernel(const Context& dev_ctx, const DenseTensor& x,
                          const DenseTensor& value, const IntArray& starts,
                          const IntArray& ends, const IntArray& steps,
                          const std::vector<int64_t>& axes,
                          const std::vector<int64_t>& decrease_axes,
                          const std::vector<int64_t>& none_axes,
                          DenseTensor* out);

}  // namespace phi
