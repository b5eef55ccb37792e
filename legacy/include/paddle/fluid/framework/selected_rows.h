#pragma once

#include "paddle/fluid/framework/lod_tensor.h"
#include "paddle/phi/core/selected_rows.h"

namespace paddle::framework {

class SelectedRows : public ::phi::SelectedRows {
 public:
  using ::phi::SelectedRows::SelectedRows;
  SelectedRows() = default;
  explicit SelectedRows(const ::phi::SelectedRows& other)
      : ::phi::SelectedRows(other.rows(), other.height()),
        values_(other.value()) {}

  const Tensor& value() const override { return values_; }
  Tensor* mutable_value() override { return &values_; }
  const platform::Place& place() const override { return values_.place(); }
  const Vector<int64_t>& rows() const {
    return ::fluid2phi::internal::LegacyView<Vector<int64_t>>(
        ::phi::SelectedRows::rows());
  }
  Vector<int64_t>* mutable_rows() {
    return const_cast<Vector<int64_t>*>(&rows());
  }
  DDim GetCompleteDims() const {
    return ::phi::SelectedRows::GetCompleteDims();
  }

 private:
  Tensor values_;
};

}  // namespace paddle::framework
