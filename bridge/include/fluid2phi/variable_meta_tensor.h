#pragma once

#include "paddle/fluid/framework/shape_inference.h"
#include "paddle/phi/core/meta_tensor.h"

namespace fluid2phi {

// A MetaTensor over a variable of an InferShape context: a VarDesc at build
// time, a Variable at run time. Where fluid and phi differ it acts as fluid.
class VariableMetaTensor : public phi::MetaTensor {
 public:
  explicit VariableMetaTensor(paddle::framework::InferShapeVarPtr variable);

  bool initialized() const override {
    return desc_ != nullptr || tensor_ != nullptr;
  }
  bool is_dense() const override;
  bool is_selected_rows() const override;
  bool is_same_tensor(const MetaTensor& other) const override;

  phi::DDim dims() const override;
  phi::DataType dtype() const override;
  // A VarDesc has no layout.
  phi::DataLayout layout() const override;
  void set_dims(const phi::DDim& dims) override;
  void set_dtype(phi::DataType dtype) override;
  void set_layout(phi::DataLayout layout) override;
  // Shares the LoD level at build time. An empty LoD clears this tensor's.
  void share_lod(const MetaTensor& source) override;

 private:
  paddle::framework::VarDesc* desc_ = nullptr;
};

// The tensor in `variable`, made as a LoDTensor if it holds nothing. Null for
// null.
phi::TensorBase* TensorIn(paddle::framework::Variable* variable);

}  // namespace fluid2phi
