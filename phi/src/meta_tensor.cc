#include "paddle/phi/core/meta_tensor.h"

#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/selected_rows.h"

namespace phi {
namespace {

DenseTensor& Values(TensorBase* tensor) {
  if (auto* rows = dynamic_cast<SelectedRows*>(tensor))
    return *rows->mutable_value();
  return dynamic_cast<DenseTensor&>(*tensor);
}

}  // namespace

TensorBase* MetaTensor::tensor() const {
  PADDLE_ENFORCE_NOT_NULL(tensor_, errors::NotFound("The tensor is absent."));
  return tensor_;
}

const LoD& MetaTensor::LodOf(const MetaTensor& source) {
  return Values(source.tensor()).lod();
}

bool MetaTensor::is_dense() const {
  return dynamic_cast<DenseTensor*>(tensor_) != nullptr;
}

bool MetaTensor::is_selected_rows() const {
  return dynamic_cast<SelectedRows*>(tensor_) != nullptr;
}

DDim MetaTensor::dims() const {
  const auto* rows = dynamic_cast<SelectedRows*>(tensor());
  return rows != nullptr ? rows->GetCompleteDims() : tensor_->dims();
}

void MetaTensor::set_dims(const DDim& dims) {
  if (auto* rows = dynamic_cast<SelectedRows*>(tensor())) {
    rows->set_height(dims.at(0));
  } else {
    Values(tensor_).Resize(dims);
  }
}

void MetaTensor::set_dtype(DataType dtype) { Values(tensor()).set_type(dtype); }

void MetaTensor::set_layout(DataLayout layout) {
  Values(tensor()).set_layout(layout);
}

void MetaTensor::share_lod(const MetaTensor& source) {
  if (!LodOf(source).empty()) Values(tensor()).set_lod(LodOf(source));
}

void MetaTensor::share_dims(const MetaTensor& source) {
  auto* to = dynamic_cast<SelectedRows*>(tensor_);
  const auto* from = dynamic_cast<SelectedRows*>(source.tensor_);
  if (to != nullptr && from != nullptr) {
    to->set_rows(from->rows());
    to->mutable_value()->Resize(from->dims());
  }
  set_dims(source.dims());
}

void MetaTensor::share_meta(const MetaTensor& source) {
  share_dims(source);
  set_dtype(source.dtype());
  set_layout(source.layout());
  share_lod(source);
}

}  // namespace phi
