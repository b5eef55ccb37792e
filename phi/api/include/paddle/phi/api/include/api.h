// The operations as functions. As in Paddle, these run the kernel at once and
// record nothing, whatever the mode.
#pragma once

#include <vector>

#include "fluid2phi/internal/operation_list.h"
#include "paddle/phi/api/include/tensor.h"

namespace paddle {

#define FLUID2PHI_DECLARE_UNARY(name) Tensor name(const Tensor& x);
#define FLUID2PHI_DECLARE_BINARY(name) \
  Tensor name(const Tensor& x, const Tensor& y);
FLUID2PHI_FOR_EACH_UNARY_OPERATION(FLUID2PHI_DECLARE_UNARY)
FLUID2PHI_FOR_EACH_BINARY_OPERATION(FLUID2PHI_DECLARE_BINARY)
#undef FLUID2PHI_DECLARE_UNARY
#undef FLUID2PHI_DECLARE_BINARY

Tensor full(const IntArray& shape, const Scalar& value,
            DataType dtype = DataType::FLOAT32,
            const Place& place = CPUPlace());
Tensor cast(const Tensor& x, DataType dtype);
Tensor scale(const Tensor& x, const Scalar& scale = 1.0,
             const Scalar& bias = 0.0, bool bias_after_scale = true);
Tensor reshape(const Tensor& x, const IntArray& shape);
Tensor flatten(const Tensor& x, int start_axis = 1, int stop_axis = 1);
Tensor sum(const Tensor& x, const IntArray& axis = {},
           DataType dtype = DataType::UNDEFINED, bool keepdim = false);
Tensor matmul(const Tensor& x, const Tensor& y, bool transpose_x = false,
              bool transpose_y = false);
Tensor concat(const std::vector<Tensor>& x, const Scalar& axis = 0);

}  // namespace paddle
