// The tensor of programs and extensions. A copy is the same tensor, and every
// operation gives a new one.
//
// Operators and methods go through the OperantsManager, so what they do depends
// on the thread's mode: see fluid2phi/operants_mode.h.
#pragma once

#include <memory>
#include <vector>

#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/dense_tensor.h"

namespace paddle {

using ::phi::CPUPlace;
using ::phi::DataType;
using ::phi::GPUPlace;
using ::phi::IntArray;
using ::phi::Place;
using ::phi::Scalar;

class AbstractAutogradMeta {
 public:
  virtual ~AbstractAutogradMeta() = default;
};

class Tensor final {
 public:
  Tensor() = default;
  // Operations take only a DenseTensor.
  explicit Tensor(std::shared_ptr<phi::TensorBase> impl);

  bool defined() const { return impl_ != nullptr; }
  // False for a variable of a program.
  bool initialized() const { return defined() && impl_->initialized(); }
  bool has_allocation() const { return defined() && impl_->has_allocation(); }
  const std::shared_ptr<phi::TensorBase>& impl() const { return impl_; }
  void set_impl(std::shared_ptr<phi::TensorBase> impl);
  AbstractAutogradMeta* get_autograd_meta() const {
    return autograd_meta_.get();
  }

  const phi::DDim& dims() const { return dense().dims(); }
  std::vector<int64_t> shape() const { return vectorize(dims()); }
  int64_t numel() const { return dense().numel(); }
  DataType dtype() const { return dense().dtype(); }
  const Place& place() const { return with_data().place(); }
  bool is_cpu() const { return place().GetType() == phi::AllocationType::CPU; }
  bool is_gpu() const { return place().GetType() == phi::AllocationType::GPU; }

  template <typename T>
  const T* data() const {
    return with_data().data<T>();
  }
  template <typename T>
  T* data() {
    return with_data().data<T>();
  }
  const void* data() const { return with_data().data(); }
  void* data() { return with_data().data(); }
  // No gradient flows through it.
  Tensor copy_to(const Place& place, bool blocking) const;

  // Counts the writes in place, to this tensor or any that shares its memory.
  uint32_t current_inplace_version() const;
  void bump_inplace_version();

  // A Scalar is cast to the tensor's type. Two tensors must have one type.
  Tensor operator+(const Tensor& other) const;
  Tensor operator-(const Tensor& other) const;
  Tensor operator*(const Tensor& other) const;
  Tensor operator/(const Tensor& other) const;
  Tensor operator+(const Scalar& other) const;
  Tensor operator-(const Scalar& other) const;
  Tensor operator*(const Scalar& other) const;
  Tensor operator/(const Scalar& other) const;
  Tensor operator-() const;

  Tensor operator<(const Tensor& other) const;
  Tensor operator<=(const Tensor& other) const;
  Tensor operator>(const Tensor& other) const;
  Tensor operator>=(const Tensor& other) const;
  Tensor operator==(const Tensor& other) const;
  Tensor operator!=(const Tensor& other) const;

  Tensor operator&(const Tensor& other) const;
  Tensor operator|(const Tensor& other) const;
  Tensor operator^(const Tensor& other) const;
  Tensor operator~() const;

  Tensor exp() const;
  Tensor cast(DataType dtype) const;
  Tensor scale(const Scalar& scale = 1.0, const Scalar& bias = 0.0,
               bool bias_after_scale = true) const;
  Tensor sum(const IntArray& axis = {}, DataType dtype = DataType::UNDEFINED,
             bool keepdim = false) const;
  Tensor matmul(const Tensor& y, bool transpose_x = false,
                bool transpose_y = false) const;

 private:
  phi::DenseTensor& dense() const;
  phi::DenseTensor& with_data() const;

  std::shared_ptr<phi::TensorBase> impl_;
  std::shared_ptr<AbstractAutogradMeta> autograd_meta_;
};

Tensor operator+(const Scalar& x, const Tensor& y);
Tensor operator-(const Scalar& x, const Tensor& y);
Tensor operator*(const Scalar& x, const Tensor& y);
Tensor operator/(const Scalar& x, const Tensor& y);

}  // namespace paddle

namespace fluid2phi {

// Throws if the tensor is undefined or of another kind.
phi::DenseTensor& DenseOf(const paddle::Tensor& tensor);
// Also throws for a variable of a program.
phi::DenseTensor& DataOf(const paddle::Tensor& tensor);
// With the same memory.
paddle::Tensor TensorOf(const phi::DenseTensor& dense);

}  // namespace fluid2phi
