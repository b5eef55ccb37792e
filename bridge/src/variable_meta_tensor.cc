#include "fluid2phi/variable_meta_tensor.h"

#include "paddle/phi/core/sparse_coo_tensor.h"
#include "paddle/phi/core/sparse_csr_tensor.h"

namespace fluid2phi {

namespace fluid = paddle::framework;

phi::TensorBase* TensorIn(fluid::Variable* variable) {
  if (variable == nullptr) return nullptr;
  if (variable->IsInitialized() && !variable->IsType<fluid::LoDTensor>()) {
    if (variable->IsType<fluid::SelectedRows>())
      return variable->GetMutable<fluid::SelectedRows>();
    if (variable->IsType<phi::SparseCooTensor>())
      return variable->GetMutable<phi::SparseCooTensor>();
    if (variable->IsType<phi::SparseCsrTensor>())
      return variable->GetMutable<phi::SparseCsrTensor>();
  }
  return variable->GetMutable<fluid::LoDTensor>();
}

VariableMetaTensor::VariableMetaTensor(fluid::InferShapeVarPtr variable) {
  if (auto* const* desc = std::get_if<fluid::VarDesc*>(&variable)) {
    desc_ = *desc;
  } else {
    tensor_ = TensorIn(std::get<fluid::Variable*>(variable));
  }
}

bool VariableMetaTensor::is_dense() const {
  return desc_ ? desc_->GetType() == fluid::proto::VarType::LOD_TENSOR
               : MetaTensor::is_dense();
}

bool VariableMetaTensor::is_selected_rows() const {
  return desc_ ? desc_->GetType() == fluid::proto::VarType::SELECTED_ROWS
               : MetaTensor::is_selected_rows();
}

bool VariableMetaTensor::is_same_tensor(const MetaTensor& other) const {
  if (!desc_) return MetaTensor::is_same_tensor(other);
  const auto* variable = dynamic_cast<const VariableMetaTensor*>(&other);
  return variable != nullptr && variable->desc_ == desc_;
}

phi::DDim VariableMetaTensor::dims() const {
  if (!desc_) return MetaTensor::dims();
  return desc_->GetShape().empty() ? fluid::DDim()
                                   : fluid::make_ddim(desc_->GetShape());
}

phi::DataType VariableMetaTensor::dtype() const {
  return desc_ ? fluid::TransToPhiDataType(desc_->GetDataType())
               : MetaTensor::dtype();
}

phi::DataLayout VariableMetaTensor::layout() const {
  return desc_ ? phi::DataLayout::NCHW : MetaTensor::layout();
}

void VariableMetaTensor::set_dims(const phi::DDim& dims) {
  if (desc_) {
    desc_->SetShape(common::vectorize(dims));
  } else {
    MetaTensor::set_dims(dims);
  }
}

void VariableMetaTensor::set_dtype(phi::DataType dtype) {
  if (!desc_) {
    MetaTensor::set_dtype(dtype);
  } else if (dtype != phi::DataType::UNDEFINED) {
    // A VarDesc cannot say that it has no type, and fluid only finds out in the
    // kernel.
    desc_->SetDataType(fluid::TransToProtoVarType(dtype));
  }
}

void VariableMetaTensor::set_layout(phi::DataLayout layout) {
  if (!desc_) MetaTensor::set_layout(layout);
}

void VariableMetaTensor::share_lod(const MetaTensor& source) {
  PADDLE_ENFORCE(source.initialized(),
                 common::errors::NotFound("The source of the LoD is absent."));
  if (!source.is_dense() || (!desc_ && !is_dense())) return;
  if (!desc_) {
    internal::TensorAs<phi::DenseTensor>(tensor())->set_lod(LodOf(source));
    return;
  }
  const auto* variable = dynamic_cast<const VariableMetaTensor*>(&source);
  if (variable != nullptr && variable->desc_ != nullptr) {
    desc_->SetLoDLevel(variable->desc_->GetLoDLevel());
  }
}

}  // namespace fluid2phi
