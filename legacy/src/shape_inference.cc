#include "paddle/fluid/framework/shape_inference.h"

#include "paddle/fluid/framework/op_info.h"

namespace paddle::framework {
namespace {

namespace errors = platform::errors;

std::string SlotAt(const std::deque<OpSchema::Slot>& slots, size_t index) {
  PADDLE_ENFORCE_LT(index, slots.size(),
                    errors::OutOfRange("The OpMaker has no slot %d.", index));
  return slots[index].name;
}

}  // namespace

std::string InferShapeContext::GetInputNameByIdx(size_t index) const {
  return SlotAt(OpInfoMap::Instance().Get(type_).schema.inputs, index);
}

std::string InferShapeContext::GetOutputNameByIdx(size_t index) const {
  return SlotAt(OpInfoMap::Instance().Get(type_).schema.outputs, index);
}

bool InferShapeContext::HasOne(Side side, Slot slot) const {
  PADDLE_ENFORCE_LE(Names(side, slot).size(), 1,
                    errors::InvalidArgument("Slot %s of %s takes one variable.",
                                            slot, type_));
  return HasAll(side, slot);
}

bool InferShapeContext::HasAll(Side side, Slot slot) const {
  const size_t count = Names(side, slot).size();
  for (size_t i = 0; i < count; ++i) {
    if (!IsPresent({side, slot, i})) return false;
  }
  return count > 0;
}

InferShapeContext::Entry InferShapeContext::Present(Side side, Slot slot,
                                                    size_t index) const {
  PADDLE_ENFORCE(
      index < Names(side, slot).size() && IsPresent({side, slot, index}),
      errors::NotFound("%s %s of operator %s is missing.",
                       side == Side::kInput ? "Input" : "Output", slot, type_));
  return {side, slot, index};
}

InferShapeContext::Entry InferShapeContext::Only(Side side, Slot slot) const {
  HasOne(side, slot);  // Throws on a list.
  return Present(side, slot, 0);
}

DDim InferShapeContext::GetInputDim(Slot slot) const {
  return DimsOf(Only(Side::kInput, slot));
}

std::vector<DDim> InferShapeContext::GetInputsDim(Slot slot) const {
  std::vector<DDim> dims(Names(Side::kInput, slot).size());
  for (size_t i = 0; i < dims.size(); ++i)
    dims[i] = DimsOf(Present(Side::kInput, slot, i));
  return dims;
}

void InferShapeContext::SetOutputDim(Slot slot, const DDim& dims) {
  SetDims(Only(Side::kOutput, slot), dims);
}

void InferShapeContext::SetOutputsDim(Slot slot,
                                      const std::vector<DDim>& dims) {
  PADDLE_ENFORCE_EQ(
      dims.size(), Names(Side::kOutput, slot).size(),
      errors::InvalidArgument("Output %s needs one shape per variable.", slot));
  for (size_t i = 0; i < dims.size(); ++i) {
    if (IsPresent({Side::kOutput, slot, i}))
      SetDims({Side::kOutput, slot, i}, dims[i]);
  }
}

void InferShapeContext::ShareDim(Slot in, Slot out, size_t i, size_t j) {
  CopyDims(Present(Side::kInput, in, i), Present(Side::kOutput, out, j));
}

void InferShapeContext::ShareLoD(Slot in, Slot out, size_t i, size_t j) const {
  const Entry from = Present(Side::kInput, in, i);
  if (VarTypeOf(from) != proto::VarType::LOD_TENSOR) return;
  CopyLoD(from, Present(Side::kOutput, out, j));
}

void InferShapeContext::ShareAllLoD(Slot in, Slot out) const {
  const size_t count = Names(Side::kInput, in).size();
  PADDLE_ENFORCE_EQ(
      count, Names(Side::kOutput, out).size(),
      errors::PreconditionNotMet("%s and %s differ in length.", in, out));
  for (size_t i = 0; i < count; ++i) {
    if (IsPresent({Side::kOutput, out, i})) ShareLoD(in, out, i, i);
  }
}

VarDesc& InferShapeContext::BuildTimeVar(Entry entry) const {
  PADDLE_ENFORCE(!IsRuntime(), errors::PreconditionNotMet(
                                   "LoD levels exist at build time only."));
  return *std::get<VarDesc*>(PointerTo(entry));
}

int32_t InferShapeContext::GetLoDLevel(Slot in, size_t i) const {
  return BuildTimeVar(Present(Side::kInput, in, i)).GetLoDLevel();
}

void InferShapeContext::SetLoDLevel(Slot out, int32_t lod_level,
                                    size_t j) const {
  BuildTimeVar(Present(Side::kOutput, out, j)).SetLoDLevel(lod_level);
}

std::vector<proto::VarType::Type> InferShapeContext::VarTypes(Side side,
                                                              Slot slot) const {
  std::vector<proto::VarType::Type> types(Names(side, slot).size());
  for (size_t i = 0; i < types.size(); ++i)
    types[i] = VarTypeOf(Present(side, slot, i));
  return types;
}

std::vector<InferShapeVarPtr> InferShapeContext::VarPtrs(Side side,
                                                         Slot slot) const {
  std::vector<InferShapeVarPtr> pointers(Names(side, slot).size());
  for (size_t i = 0; i < pointers.size(); ++i)
    pointers[i] = PointerTo({side, slot, i});
  return pointers;
}

}  // namespace paddle::framework
