#include "paddle/phi/api/include/tensor.h"

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/api/include/operants_manager.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/core/tensor_utils.h"
#include "recording.h"

phi::DenseTensor& fluid2phi::DenseOf(const paddle::Tensor& tensor) {
  auto* dense = internal::TensorAs<phi::DenseTensor>(tensor.impl().get());
  PADDLE_ENFORCE_NOT_NULL(
      dense, common::errors::InvalidArgument(tensor.defined()
                                                 ? "The tensor is not dense."
                                                 : "The tensor is undefined."));
  return *dense;
}

phi::DenseTensor& fluid2phi::DataOf(const paddle::Tensor& tensor) {
  phi::DenseTensor& dense = DenseOf(tensor);
  PADDLE_ENFORCE(dense.IsInitialized(),
                 common::errors::PreconditionNotMet(
                     "The tensor has no data. A variable of a program gets its "
                     "value only from a run."));
  return dense;
}

paddle::Tensor fluid2phi::TensorOf(const phi::DenseTensor& dense) {
  return paddle::Tensor(std::make_shared<phi::DenseTensor>(dense));
}

namespace paddle {
namespace {

OperantsManager& Operants() { return OperantsManager::Instance(); }

Tensor Like(const Tensor& tensor, const Scalar& value) {
  return full({}, value, tensor.dtype());
}

}  // namespace

Tensor::Tensor(std::shared_ptr<phi::TensorBase> impl)
    : impl_(std::move(impl)), autograd_meta_(fluid2phi::NewAutogradMeta()) {}

void Tensor::set_impl(std::shared_ptr<phi::TensorBase> impl) {
  *this = Tensor(std::move(impl));
}

phi::DenseTensor& Tensor::dense() const { return fluid2phi::DenseOf(*this); }
phi::DenseTensor& Tensor::with_data() const { return fluid2phi::DataOf(*this); }

Tensor Tensor::copy_to(const Place& place, bool blocking) const {
  auto copy = std::make_shared<phi::DenseTensor>();
  phi::Copy(fluid2phi::internal::ContextForCopy(with_data().place(), place),
            with_data(), place, blocking, copy.get());
  copy->set_lod(dense().lod());
  return Tensor(std::move(copy));
}

uint32_t Tensor::current_inplace_version() const {
  return fluid2phi::internal::InplaceVersionOf(*with_data().Holder());
}

void Tensor::bump_inplace_version() {
  ++fluid2phi::internal::InplaceVersionOf(*with_data().Holder());
}

#define FLUID2PHI_DEFINE_OPERATOR(op, name)                \
  Tensor Tensor::operator op(const Tensor & other) const { \
    return Operants().name(*this, other);                  \
  }

#define FLUID2PHI_DEFINE_ARITHMETIC(op, name)              \
  FLUID2PHI_DEFINE_OPERATOR(op, name)                      \
  Tensor Tensor::operator op(const Scalar & other) const { \
    return *this op Like(*this, other);                    \
  }                                                        \
  Tensor operator op(const Scalar& x, const Tensor& y) {   \
    return Like(y, x) op y;                                \
  }

FLUID2PHI_DEFINE_ARITHMETIC(+, add)
FLUID2PHI_DEFINE_ARITHMETIC(-, subtract)
FLUID2PHI_DEFINE_ARITHMETIC(*, multiply)
FLUID2PHI_DEFINE_ARITHMETIC(/, divide)
FLUID2PHI_DEFINE_OPERATOR(<, less_than)
FLUID2PHI_DEFINE_OPERATOR(<=, less_equal)
FLUID2PHI_DEFINE_OPERATOR(>, greater_than)
FLUID2PHI_DEFINE_OPERATOR(>=, greater_equal)
FLUID2PHI_DEFINE_OPERATOR(==, equal)
FLUID2PHI_DEFINE_OPERATOR(!=, not_equal)
FLUID2PHI_DEFINE_OPERATOR(&, bitwise_and)
FLUID2PHI_DEFINE_OPERATOR(|, bitwise_or)
FLUID2PHI_DEFINE_OPERATOR(^, bitwise_xor)

// Adding -0 keeps the sign of a zero.
Tensor Tensor::operator-() const { return scale(-1, -0.0); }
Tensor Tensor::operator~() const { return Operants().bitwise_not(*this); }
Tensor Tensor::exp() const { return Operants().exp(*this); }
Tensor Tensor::cast(DataType dtype) const {
  return Operants().cast(*this, dtype);
}

Tensor Tensor::scale(const Scalar& scale, const Scalar& bias,
                     bool bias_after_scale) const {
  return Operants().scale(*this, scale, bias, bias_after_scale);
}

Tensor Tensor::sum(const IntArray& axis, DataType dtype, bool keepdim) const {
  return Operants().sum(*this, axis, dtype, keepdim);
}

Tensor Tensor::matmul(const Tensor& y, bool transpose_x,
                      bool transpose_y) const {
  return Operants().matmul(*this, y, transpose_x, transpose_y);
}

}  // namespace paddle
