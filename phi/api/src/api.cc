#include "paddle/phi/api/include/api.h"

#include "paddle/phi/api/include/operants_manager.h"

namespace paddle {
namespace {

TensorOperantsBase& Phi() { return *OperantsManager::Instance().phi_operants; }

}  // namespace

#define FLUID2PHI_DEFINE_UNARY(name) \
  Tensor name(const Tensor& x) { return Phi().name(x); }
#define FLUID2PHI_DEFINE_BINARY(name) \
  Tensor name(const Tensor& x, const Tensor& y) { return Phi().name(x, y); }
FLUID2PHI_FOR_EACH_UNARY_OPERATION(FLUID2PHI_DEFINE_UNARY)
FLUID2PHI_FOR_EACH_BINARY_OPERATION(FLUID2PHI_DEFINE_BINARY)
#undef FLUID2PHI_DEFINE_UNARY
#undef FLUID2PHI_DEFINE_BINARY

Tensor full(const IntArray& shape, const Scalar& value, DataType dtype,
            const Place& place) {
  return Phi().full(shape, value, dtype, place);
}
Tensor cast(const Tensor& x, DataType dtype) { return Phi().cast(x, dtype); }
Tensor scale(const Tensor& x, const Scalar& scale, const Scalar& bias,
             bool bias_after_scale) {
  return Phi().scale(x, scale, bias, bias_after_scale);
}
Tensor reshape(const Tensor& x, const IntArray& shape) {
  return Phi().reshape(x, shape);
}
Tensor flatten(const Tensor& x, int start_axis, int stop_axis) {
  return Phi().flatten(x, start_axis, stop_axis);
}
Tensor sum(const Tensor& x, const IntArray& axis, DataType dtype,
           bool keepdim) {
  return Phi().sum(x, axis, dtype, keepdim);
}
Tensor matmul(const Tensor& x, const Tensor& y, bool transpose_x,
              bool transpose_y) {
  return Phi().matmul(x, y, transpose_x, transpose_y);
}
Tensor concat(const std::vector<Tensor>& x, const Scalar& axis) {
  return Phi().concat(x, axis);
}

}  // namespace paddle
