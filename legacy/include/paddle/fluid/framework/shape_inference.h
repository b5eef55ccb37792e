// What an operator's InferShape sees. The same function runs at build time on
// VarDescs and at run time on Variables; IsRuntime() tells which.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "paddle/fluid/framework/attribute.h"
#include "paddle/fluid/framework/ddim.h"
#include "paddle/fluid/framework/var_desc.h"
#include "paddle/fluid/framework/variable.h"

namespace paddle::framework {

using InferShapeVarPtr = std::variant<VarDesc*, Variable*>;

class InferShapeContext {
 public:
  using Slot = const std::string&;

  virtual ~InferShapeContext() = default;

  virtual bool IsRuntime() const = 0;
  bool IsRunMKLDNNKernel() const { return false; }
  const std::string& OpType() const { return type_; }
  AttrReader Attrs() const { return AttrReader(attrs_); }
  bool HasAttr(const std::string& name) const { return attrs_.count(name) > 0; }

  const std::vector<std::string>& Inputs(Slot slot) const {
    return SlotEntries(inputs_, slot);
  }
  const std::vector<std::string>& Outputs(Slot slot) const {
    return SlotEntries(outputs_, slot);
  }
  // The name of a slot, by its position in the OpMaker.
  std::string GetInputNameByIdx(size_t index) const;
  std::string GetOutputNameByIdx(size_t index) const;

  // The singular forms throw on a list; the plural ones want every entry.
  bool HasInput(Slot slot) const { return HasOne(Side::kInput, slot); }
  bool HasOutput(Slot slot) const { return HasOne(Side::kOutput, slot); }
  bool HasInputs(Slot slot) const { return HasAll(Side::kInput, slot); }
  bool HasOutputs(Slot slot) const { return HasAll(Side::kOutput, slot); }

  DDim GetInputDim(Slot slot) const;
  std::vector<DDim> GetInputsDim(Slot slot) const;
  void SetOutputDim(Slot slot, const DDim& dims);
  // Passes over absent entries.
  void SetOutputsDim(Slot slot, const std::vector<DDim>& dims);
  void ShareDim(Slot in, Slot out, size_t i = 0, size_t j = 0);

  // At run time this also shares the layout, and an empty LoD clears the
  // output's.
  void ShareLoD(Slot in, Slot out, size_t i = 0, size_t j = 0) const;
  void ShareAllLoD(Slot in, Slot out) const;
  // Build time only.
  int32_t GetLoDLevel(Slot in, size_t i = 0) const;
  void SetLoDLevel(Slot out, int32_t lod_level, size_t j = 0) const;
  void DecreaseLoDLevel(Slot in, Slot out, size_t i = 0, size_t j = 0) const {
    if (GetLoDLevel(in, i) > 0) SetLoDLevel(out, GetLoDLevel(in, i) - 1, j);
  }

  std::vector<proto::VarType::Type> GetInputsVarType(Slot slot) const {
    return VarTypes(Side::kInput, slot);
  }
  std::vector<proto::VarType::Type> GetOutputsVarType(Slot slot) const {
    return VarTypes(Side::kOutput, slot);
  }
  std::vector<InferShapeVarPtr> GetInputVarPtrs(Slot slot) const {
    return VarPtrs(Side::kInput, slot);
  }
  std::vector<InferShapeVarPtr> GetOutputVarPtrs(Slot slot) const {
    return VarPtrs(Side::kOutput, slot);
  }

 protected:
  enum class Side { kInput, kOutput };
  struct Entry {
    Side side;
    const std::string& slot;
    size_t index;
  };

  // All four must outlive the context.
  InferShapeContext(const std::string& type, const VariableNameMap& inputs,
                    const VariableNameMap& outputs, const AttributeMap& attrs)
      : type_(type), inputs_(inputs), outputs_(outputs), attrs_(attrs) {}

  const std::vector<std::string>& Names(Side side, Slot slot) const {
    return SlotEntries(side == Side::kInput ? inputs_ : outputs_, slot);
  }

  // All but the first two are only called for entries that are present.
  virtual bool IsPresent(Entry entry) const = 0;
  virtual InferShapeVarPtr PointerTo(Entry entry) const = 0;
  virtual proto::VarType::Type VarTypeOf(Entry entry) const = 0;
  virtual DDim DimsOf(Entry entry) const = 0;
  virtual void SetDims(Entry entry, const DDim& dims) = 0;
  virtual void CopyDims(Entry from, Entry to) { SetDims(to, DimsOf(from)); }
  virtual void CopyLoD(Entry from, Entry to) const = 0;

 private:
  bool HasOne(Side side, Slot slot) const;
  bool HasAll(Side side, Slot slot) const;
  Entry Present(Side side, Slot slot, size_t index) const;
  Entry Only(Side side, Slot slot) const;
  VarDesc& BuildTimeVar(Entry entry) const;
  std::vector<proto::VarType::Type> VarTypes(Side side, Slot slot) const;
  std::vector<InferShapeVarPtr> VarPtrs(Side side, Slot slot) const;

  const std::string& type_;
  const VariableNameMap& inputs_;
  const VariableNameMap& outputs_;
  const AttributeMap& attrs_;
};

// Given to REGISTER_OPERATOR, it takes the place of the operator's InferShape.
class InferShapeBase {
 public:
  virtual ~InferShapeBase() = default;
  virtual void operator()(InferShapeContext* ctx) const = 0;
};

}  // namespace paddle::framework
