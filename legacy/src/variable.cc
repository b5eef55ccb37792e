#include "paddle/fluid/framework/variable.h"

#include "paddle/fluid/framework/lod_rank_table.h"

namespace paddle::framework {
namespace {

int VarTypeOf(std::type_index type) {
  if (type == typeid(LoDTensor)) return proto::VarType::LOD_TENSOR;
  if (type == typeid(SelectedRows)) return proto::VarType::SELECTED_ROWS;
  if (type == typeid(LoDTensorArray)) return proto::VarType::LOD_TENSOR_ARRAY;
  if (type == typeid(LoDRankTable)) return proto::VarType::LOD_RANK_TABLE;
  return proto::VarType::RAW;
}

}  // namespace

int Variable::Type() const { return VarTypeOf(type_); }

void* Variable::ValueAs(std::type_index type) const {
  PADDLE_ENFORCE_NOT_NULL(
      value_, platform::errors::NotFound("The variable holds nothing."));
  PADDLE_ENFORCE(type == type_,
                 platform::errors::InvalidArgument(
                     "The variable holds %s, but is read as %s.",
                     ToTypeName(Type()), ToTypeName(VarTypeOf(type))));
  return value_.get();
}

const char* ToTypeName(int var_type) {
  switch (var_type) {
    case proto::VarType::LOD_TENSOR:
      return "LoDTensor";
    case proto::VarType::SELECTED_ROWS:
      return "SelectedRows";
    case proto::VarType::LOD_TENSOR_ARRAY:
      return "LoDTensorArray";
    case proto::VarType::LOD_RANK_TABLE:
      return "LoDRankTable";
    default:
      return "another type";
  }
}

bool VarIsTensor(const Variable& var) {
  return var.IsType<LoDTensor>() || var.IsType<SelectedRows>();
}

const Tensor* GetLoDTensorOrSelectedRowsValueFromVar(const Variable& var) {
  if (var.IsType<SelectedRows>()) return &var.Get<SelectedRows>().value();
  return &var.Get<LoDTensor>();
}

Tensor* GetMutableLoDTensorOrSelectedRowsValueFromVar(Variable* var) {
  if (var->IsType<SelectedRows>())
    return var->GetMutable<SelectedRows>()->mutable_value();
  return var->GetMutable<LoDTensor>();
}

}  // namespace paddle::framework
