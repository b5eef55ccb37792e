#include "paddle/phi/core/meta_tensor.h"

#include "fluid2phi/internal/sparse_tensor.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/selected_rows.h"

namespace phi {
namespace {

using fluid2phi::internal::SparseTensor;
using fluid2phi::internal::TensorAs;

DenseTensor& Values(TensorBase* tensor) {
  if (auto* dense = TensorAs<DenseTensor>(tensor)) return *dense;
  if (auto* rows = TensorAs<SelectedRows>(tensor))
    return *rows->mutable_value();
  return *dynamic_cast<SparseTensor&>(*tensor).mutable_values();
}

// Such a layout comes with the tensor's class, and cannot be passed on.
bool NamesAClass(DataLayout layout) {
  return layout == DataLayout::SPARSE_COO || layout == DataLayout::SPARSE_CSR ||
         layout == DataLayout::STRIDED;
}

}  // namespace

TensorBase* MetaTensor::tensor() const {
  PADDLE_ENFORCE_NOT_NULL(tensor_, errors::NotFound("The tensor is absent."));
  return tensor_;
}

const LoD& MetaTensor::LodOf(const MetaTensor& source) {
  static const LoD none;
  const bool is_build_time = source.initialized() && source.tensor_ == nullptr;
  return is_build_time ? none : Values(source.tensor()).lod();
}

bool MetaTensor::is_dense() const {
  return TensorAs<DenseTensor>(tensor_) != nullptr;
}

bool MetaTensor::is_selected_rows() const {
  return TensorAs<SelectedRows>(tensor_) != nullptr;
}

DDim MetaTensor::dims() const {
  const auto* rows = TensorAs<SelectedRows>(tensor());
  return rows != nullptr ? rows->GetCompleteDims() : tensor_->dims();
}

void MetaTensor::set_dims(const DDim& dims) {
  if (auto* dense = TensorAs<DenseTensor>(tensor())) {
    dense->Resize(dims);
  } else if (auto* rows = TensorAs<SelectedRows>(tensor_)) {
    rows->set_height(dims.size() > 0 ? dims[0] : 0);
  } else {
    dynamic_cast<SparseTensor&>(*tensor_).set_dims(dims);
  }
}

void MetaTensor::set_dtype(DataType dtype) { Values(tensor()).set_type(dtype); }

void MetaTensor::set_layout(DataLayout layout) {
  if (!NamesAClass(layout)) Values(tensor()).set_layout(layout);
}

void MetaTensor::share_lod(const MetaTensor& source) {
  const LoD& lod = LodOf(source);
  if (!lod.empty()) Values(tensor()).set_lod(lod);
}

void MetaTensor::share_dims(const MetaTensor& source) {
  auto* to = TensorAs<SelectedRows>(tensor_);
  const auto* from = TensorAs<SelectedRows>(source.tensor_);
  if (to != nullptr) {
    PADDLE_ENFORCE_NOT_NULL(
        from, errors::InvalidArgument(
                  "SelectedRows cannot take the shape of a dense tensor."));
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
