#pragma once
#include "paddle/phi/core/dense_tensor.h"

namespace phi {
class MetaTensor {
 public:
  MetaTensor(DenseTensor* tensor) : meta_(&tensor->meta_) {}
  MetaTensor(const DenseTensor& tensor) : MetaTensor(const_cast<DenseTensor*>(&tensor)) {}

  DDim dims() const { return meta_->dims; }
  DataType dtype() const { return meta_->dtype; }
  DataLayout layout() const { return meta_->layout; }
  void set_dims(const DDim& dims) { meta_->dims = dims; }
  void set_dtype(DataType dtype) { meta_->dtype = dtype; }
  void set_layout(DataLayout layout) { meta_->layout = layout; }
  void share_lod(const MetaTensor& other) { meta_->lod = other.meta_->lod; }
  void share_meta(const MetaTensor& other) { *meta_ = *other.meta_; }

 private:
  DenseTensorMeta* meta_;
};
}  // namespace phi
