#pragma once

#include <utility>

#include "paddle/phi/core/dense_tensor.h"

namespace fluid2phi::internal {

// What the sparse formats share: the shape of the whole, and the values that
// are not zero.
class SparseTensor : public ::phi::TensorBase {
 public:
  const ::phi::DenseTensor& values() const { return values_; }
  ::phi::DenseTensor* mutable_values() { return &values_; }
  const ::phi::DenseTensor& non_zero_elements() const { return values_; }
  int64_t nnz() const {
    return values_.dims().size() > 0 ? values_.dims()[0] : 0;
  }

  void set_dims(const ::phi::DDim& dims) { dims_ = dims; }
  void set_type(::phi::DataType dtype) { values_.set_type(dtype); }

  int64_t numel() const override { return product(dims_); }
  const ::phi::DDim& dims() const override { return dims_; }
  ::phi::DataType dtype() const override { return values_.dtype(); }
  const ::phi::Place& place() const override { return values_.place(); }
  bool initialized() const override { return values_.initialized(); }
  bool has_allocation() const override { return values_.has_allocation(); }

 protected:
  SparseTensor() = default;
  SparseTensor(const ::phi::DenseTensor& values, const ::phi::DDim& dims)
      : values_(values), dims_(dims) {}

 private:
  ::phi::DenseTensor values_;
  ::phi::DDim dims_;
};

}  // namespace fluid2phi::internal
