// A view of a tensor's description, without its data: what InferMeta works on.
//
//   void NegateInferMeta(const MetaTensor& x, MetaTensor* out) {
//     out->share_meta(x);
//   }
#pragma once

#include "paddle/phi/core/enforce.h"
#include "paddle/phi/core/tensor_base.h"
#include "paddle/phi/core/tensor_meta.h"

namespace phi {

struct MetaConfig {
  MetaConfig() = default;
  MetaConfig(bool runtime, bool onednn)
      : is_runtime(runtime), is_run_onednn_kernel(onednn) {}

  // At build time a dimension may be -1.
  bool is_runtime = true;
  bool is_run_onednn_kernel = false;
};

class MetaTensor {
 public:
  // Stands for an absent optional input.
  MetaTensor() = default;
  MetaTensor(const TensorBase* tensor)
      : tensor_(const_cast<TensorBase*>(tensor)) {}
  MetaTensor(const TensorBase& tensor) : MetaTensor(&tensor) {}
  virtual ~MetaTensor() = default;

  virtual bool initialized() const { return tensor_ != nullptr; }
  explicit operator bool() const { return initialized(); }
  virtual bool is_dense() const;
  virtual bool is_selected_rows() const;
  virtual bool is_same_tensor(const MetaTensor& other) const {
    return tensor_ != nullptr && tensor_ == other.tensor_;
  }

  int64_t numel() const {
    return tensor_ != nullptr ? tensor_->numel() : product(dims());
  }
  // Of SelectedRows, the complete shape; set_dims() sets its height.
  virtual DDim dims() const;
  virtual DataType dtype() const { return tensor()->dtype(); }
  virtual DataLayout layout() const { return tensor()->layout(); }
  virtual void set_dims(const DDim& dims);
  virtual void set_dtype(DataType dtype);
  virtual void set_layout(DataLayout layout);

  // Does nothing if `source` has no LoD.
  virtual void share_lod(const MetaTensor& source);
  virtual void share_dims(const MetaTensor& source);
  void share_meta(const MetaTensor& source);

 protected:
  // Throws if the tensor is absent.
  TensorBase* tensor() const;
  static const LoD& LodOf(const MetaTensor& source);

  TensorBase* tensor_ = nullptr;
};

}  // namespace phi
