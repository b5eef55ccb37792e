// Build-time inference of the kind and element type of an operator's outputs.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "fluid2phi/internal/dialect.h"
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

  std::vector<int64_t> GetInputShape(Slot slot, int index = 0) const {
    return Input(slot, index).GetShape();
  }
  int32_t GetInputLoDLevel(Slot slot, int index = 0) const {
    return Input(slot, index).GetLoDLevel();
  }
  void SetOutputShape(Slot slot, const std::vector<int64_t>& shape,
                      int index = 0) {
    SetShape(Output(slot).at(index), shape);
  }
  void SetOutputLoDLevel(Slot slot, int32_t level, int index = 0) {
    SetLoDLevel(Output(slot).at(index), level);
  }

  // Up to 1.7, inference went by the names of variables, and not by slots.
  using Name = const std::string&;
  const std::vector<std::string>& Input(Slot slot) const {
    return op_->Input(slot);
  }
  const std::vector<std::string>& Output(Slot slot) const {
    return op_->Output(slot);
  }
  bool HasVar(Name var) const { return block_->HasVar(var); }
  Type GetType(Name var) const { return block_->Var(var)->GetType(); }
  void SetType(Name var, Type type) { block_->Var(var)->SetType(type); }
  Type GetDataType(Name var) const { return block_->Var(var)->GetDataType(); }
  void SetDataType(Name var, Type type) { block_->Var(var)->SetDataType(type); }
  std::vector<int64_t> GetShape(Name var) const {
    return block_->Var(var)->GetShape();
  }
  void SetShape(Name var, const std::vector<int64_t>& shape) {
    block_->Var(var)->SetShape(shape);
  }
  int32_t GetLoDLevel(Name var) const {
    return block_->Var(var)->GetLoDLevel();
  }
  void SetLoDLevel(Name var, int32_t level) {
    block_->Var(var)->SetLoDLevel(level);
  }

 private:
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
    return ctx->Input(slot);
  }
  static const std::vector<std::string>& Output(Context* ctx, Name slot) {
    return ctx->Output(slot);
  }
  static bool HasVar(Context* ctx, Name var) { return ctx->HasVar(var); }

  static proto::VarType::Type GetType(Context* ctx, Name var) {
    return ctx->GetType(var);
  }
  static void SetType(Context* ctx, Name var, proto::VarType::Type type) {
    ctx->SetType(var, type);
  }
  static proto::VarType::Type GetDataType(Context* ctx, Name var) {
    return ctx->GetDataType(var);
  }
  static void SetDataType(Context* ctx, Name var, proto::VarType::Type type) {
    ctx->SetDataType(var, type);
  }
  static std::vector<int64_t> GetShape(Context* ctx, Name var) {
    return ctx->GetShape(var);
  }
  static void SetShape(Context* ctx, Name var,
                       const std::vector<int64_t>& shape) {
    ctx->SetShape(var, shape);
  }
  static int32_t GetLoDLevel(Context* ctx, Name var) {
    return ctx->GetLoDLevel(var);
  }
  static void SetLoDLevel(Context* ctx, Name var, int32_t level) {
    ctx->SetLoDLevel(var, level);
  }
};

class PassInDtypeAndVarTypeToOutput : public VarTypeInference {
 public:
  void operator()(InferVarTypeContext* ctx) const final {
    for (const auto& [in, out] : GetInputOutputWithSameType())
      ctx->SyncTypeAndDataType(in, out);
  }

 protected:
#ifdef FLUID2PHI_BEFORE_1_8
  using Pairs = std::unordered_map<std::string, std::string>;
#else
  using Pairs = std::unordered_map<std::string, std::string>&;
#endif
  virtual Pairs GetInputOutputWithSameType() const = 0;
};

}  // namespace paddle::framework
