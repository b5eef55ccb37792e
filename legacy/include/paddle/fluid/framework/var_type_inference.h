// Build-time inference of the kind and element type of an operator's outputs.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "paddle/fluid/framework/block_desc.h"

namespace paddle::framework {

inline constexpr int ALL_ELEMENTS = -1;

class InferVarTypeContext {
 public:
  using Slot = const std::string&;
  using Type = proto::VarType::Type;

  InferVarTypeContext(const OpDesc* op, BlockDesc* block)
      : op_(op), block_(block) {}

  Attribute GetAttr(const std::string& name) const {
    return op_->GetAttr(name);
  }
  bool HasAttr(const std::string& name) const { return op_->HasAttr(name); }
  bool IsDygraph() const { return false; }

  size_t InputSize(Slot slot) const {
    return SlotEntries(op_->Inputs(), slot).size();
  }
  bool HasInput(Slot slot) const { return InputSize(slot) > 0; }
  bool HasOutput(Slot slot) const {
    return !SlotEntries(op_->Outputs(), slot).empty();
  }
  const std::string& InputVarName(Slot slot, int index = 0) const {
    return op_->Input(slot).at(index);
  }

  Type GetInputType(Slot slot, int index = 0) const {
    return Input(slot, index).GetType();
  }
  Type GetInputDataType(Slot slot, int index = 0) const {
    return Input(slot, index).GetDataType();
  }
  Type GetOutputType(Slot slot, int index = 0) const {
    return block_->Var(op_->Output(slot).at(index))->GetType();
  }
  bool InputTypeAnyOf(Slot slot, Type type) const {
    return CountInputs(slot, type) > 0;
  }
  bool InputTypeAllOf(Slot slot, Type type) const {
    return CountInputs(slot, type) == InputSize(slot);
  }

  // `index` may be ALL_ELEMENTS.
  void SetOutputType(Slot slot, Type type, int index = 0);
  void SetOutputDataType(Slot slot, Type type, int index = 0);
  void SyncTypeAndDataType(Slot in, Slot out, int index = 0);
  // Makes the variable if the block has none of that name.
  void InsertVar(const std::string& name, Type type) {
    block_->Var(name)->SetType(type);
  }

 private:
  friend class StaticGraphVarTypeInference;

  VarDesc& Input(Slot slot, int index) const {
    return *block_->Var(InputVarName(slot, index));
  }
  std::vector<VarDesc*> Outputs(Slot slot, int index) const;
  size_t CountInputs(Slot slot, Type type) const;

  const OpDesc* op_;
  BlockDesc* block_;
};

class VarTypeInference {
 public:
  virtual ~VarTypeInference() = default;
  virtual void operator()(InferVarTypeContext* ctx) const = 0;
};

// For inference that goes by the names of variables, not by slots.
class StaticGraphVarTypeInference : public VarTypeInference {
 protected:
  using Context = InferVarTypeContext;
  using Name = const std::string&;

  static const std::vector<std::string>& Input(Context* ctx, Name slot) {
    return ctx->op_->Input(slot);
  }
  static const std::vector<std::string>& Output(Context* ctx, Name slot) {
    return ctx->op_->Output(slot);
  }
  static bool HasVar(Context* ctx, Name var) {
    return ctx->block_->HasVar(var);
  }

  static proto::VarType::Type GetType(Context* ctx, Name var) {
    return ctx->block_->Var(var)->GetType();
  }
  static void SetType(Context* ctx, Name var, proto::VarType::Type type) {
    ctx->block_->Var(var)->SetType(type);
  }
  static proto::VarType::Type GetDataType(Context* ctx, Name var) {
    return ctx->block_->Var(var)->GetDataType();
  }
  static void SetDataType(Context* ctx, Name var, proto::VarType::Type type) {
    ctx->block_->Var(var)->SetDataType(type);
  }
  static std::vector<int64_t> GetShape(Context* ctx, Name var) {
    return ctx->block_->Var(var)->GetShape();
  }
  static void SetShape(Context* ctx, Name var,
                       const std::vector<int64_t>& shape) {
    ctx->block_->Var(var)->SetShape(shape);
  }
  static int32_t GetLoDLevel(Context* ctx, Name var) {
    return ctx->block_->Var(var)->GetLoDLevel();
  }
  static void SetLoDLevel(Context* ctx, Name var, int32_t level) {
    ctx->block_->Var(var)->SetLoDLevel(level);
  }
};

class PassInDtypeAndVarTypeToOutput : public VarTypeInference {
 public:
  void operator()(InferVarTypeContext* ctx) const final {
    for (const auto& [in, out] : GetInputOutputWithSameType())
      ctx->SyncTypeAndDataType(in, out);
  }

 protected:
  virtual std::unordered_map<std::string, std::string>&
  GetInputOutputWithSameType() const = 0;
};

}  // namespace paddle::framework
