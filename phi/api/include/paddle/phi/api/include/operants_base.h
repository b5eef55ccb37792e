#pragma once

#include <vector>

#include "fluid2phi/internal/operation_list.h"
#include "paddle/phi/api/include/tensor.h"

namespace fluid2phi {
struct OpCall;
}  // namespace fluid2phi

namespace paddle::operants {

// Every operation on tensors. Each only describes a call; a mode decides what
// becomes of it.
class TensorOperantsBase {
 public:
  virtual ~TensorOperantsBase() = default;

#define FLUID2PHI_DECLARE_UNARY(name) Tensor name(const Tensor& x);
#define FLUID2PHI_DECLARE_BINARY(name) \
  Tensor name(const Tensor& x, const Tensor& y);
  FLUID2PHI_FOR_EACH_UNARY_OPERATION(FLUID2PHI_DECLARE_UNARY)
  FLUID2PHI_FOR_EACH_BINARY_OPERATION(FLUID2PHI_DECLARE_BINARY)
#undef FLUID2PHI_DECLARE_UNARY
#undef FLUID2PHI_DECLARE_BINARY

  Tensor full(const IntArray& shape, const Scalar& value, DataType dtype,
              const Place& place);
  Tensor cast(const Tensor& x, DataType dtype);
  Tensor scale(const Tensor& x, const Scalar& scale, const Scalar& bias,
               bool bias_after_scale);
  Tensor reshape(const Tensor& x, const IntArray& shape);
  Tensor flatten(const Tensor& x, int start_axis, int stop_axis);
  Tensor sum(const Tensor& x, const IntArray& axis, DataType dtype,
             bool keepdim);
  Tensor matmul(const Tensor& x, const Tensor& y, bool transpose_x,
                bool transpose_y);
  Tensor concat(const std::vector<Tensor>& x, const Scalar& axis);

  virtual Tensor Run(::fluid2phi::OpCall&& call) = 0;
  // The result replaces `target`, which is also the call's first input.
  virtual void RunInPlace(::fluid2phi::OpCall&& call, Tensor* target) = 0;
};

}  // namespace paddle::operants
