#include "paddle/fluid/framework/operator.h"

namespace paddle::framework {

Variable* RuntimeInferShapeContext::Var(Entry entry) const {
  return (entry.side == Side::kInput ? variables_.inputs : variables_.outputs)
      .at(entry.slot)[entry.index];
}

proto::VarType::Type RuntimeInferShapeContext::VarTypeOf(Entry entry) const {
  // An output that holds nothing yet is about to become a LoDTensor.
  return Var(entry)->IsInitialized() ? ToVarType(Var(entry)->Type())
                                     : proto::VarType::LOD_TENSOR;
}

DDim RuntimeInferShapeContext::DimsOf(Entry entry) const {
  const Variable& var = *Var(entry);
  return var.IsType<SelectedRows>() ? var.Get<SelectedRows>().GetCompleteDims()
                                    : var.Get<LoDTensor>().dims();
}

void RuntimeInferShapeContext::SetDims(Entry entry, const DDim& dims) {
  Variable& var = *Var(entry);
  if (var.IsType<SelectedRows>()) {
    var.GetMutable<SelectedRows>()->set_height(dims[0]);
  } else {
    var.GetMutable<LoDTensor>()->Resize(dims);
  }
}

void RuntimeInferShapeContext::CopyDims(Entry from, Entry to) {
  if (!Var(from)->IsType<SelectedRows>()) {
    Var(to)->GetMutable<LoDTensor>()->Resize(DimsOf(from));
    return;
  }
  const auto& source = Var(from)->Get<SelectedRows>();
  auto* target = Var(to)->GetMutable<SelectedRows>();
  target->set_height(source.height());
  target->set_rows(source.rows());
  target->mutable_value()->Resize(source.value().dims());
}

void RuntimeInferShapeContext::CopyLoD(Entry from, Entry to) const {
  const auto& source = Var(from)->Get<LoDTensor>();
  auto* target = Var(to)->GetMutable<LoDTensor>();
  target->set_lod(source.lod());
  target->set_layout(source.layout());
}

}  // namespace paddle::framework
