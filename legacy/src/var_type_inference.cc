#include "paddle/fluid/framework/var_type_inference.h"

namespace paddle::framework {

std::vector<VarDesc*> InferVarTypeContext::Outputs(Slot slot, int index) const {
  if (index != ALL_ELEMENTS) return {block_->Var(op_->Output(slot).at(index))};
  std::vector<VarDesc*> all;
  for (const std::string& name : op_->Output(slot)) {
    if (name != kEmptyVarName) all.push_back(block_->Var(name));
  }
  return all;
}

size_t InferVarTypeContext::CountInputs(Slot slot, Type type) const {
  size_t count = 0;
  for (const std::string& name : op_->Input(slot)) {
    if (block_->Var(name)->GetType() == type) ++count;
  }
  return count;
}

void InferVarTypeContext::SetOutputType(Slot slot, Type type, int index) {
  for (VarDesc* output : Outputs(slot, index)) output->SetType(type);
}

void InferVarTypeContext::SetOutputDataType(Slot slot, Type type, int index) {
  for (VarDesc* output : Outputs(slot, index)) output->SetDataType(type);
}

void InferVarTypeContext::SyncTypeAndDataType(Slot in, Slot out, int index) {
  SetOutputType(out, GetInputType(in, index), index);
  SetOutputDataType(out, GetInputDataType(in, index), index);
}

}  // namespace paddle::framework
