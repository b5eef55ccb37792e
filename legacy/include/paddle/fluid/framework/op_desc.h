#pragma once

#include <string>
#include <utility>
#include <vector>

#include "paddle/fluid/framework/attribute.h"
#include "paddle/fluid/framework/var_desc.h"

namespace paddle::framework {

// An operator at build time: its type, variable names by slot, and attributes.
class OpDesc {
 public:
  OpDesc() = default;
  OpDesc(std::string type, VariableNameMap inputs, VariableNameMap outputs,
         AttributeMap attrs)
      : type_(std::move(type)),
        inputs_(std::move(inputs)),
        outputs_(std::move(outputs)),
        attrs_(std::move(attrs)) {}

  OpDesc(const OpDesc&) = default;
  OpDesc& operator=(const OpDesc&) = default;
  virtual ~OpDesc() = default;

  std::string Type() const { return type_; }
  void SetType(const std::string& type) { type_ = type; }

  const VariableNameMap& Inputs() const { return inputs_; }
  const VariableNameMap& Outputs() const { return outputs_; }
  // These two throw NotFound for a slot that was never set.
  const std::vector<std::string>& Input(const std::string& slot) const;
  const std::vector<std::string>& Output(const std::string& slot) const;
  std::vector<std::string> InputNames() const;
  std::vector<std::string> OutputNames() const;
  std::vector<std::string> InputArgumentNames() const { return AllOf(inputs_); }
  std::vector<std::string> OutputArgumentNames() const {
    return AllOf(outputs_);
  }
  void SetInput(const std::string& slot,
                const std::vector<std::string>& names) {
    inputs_[slot] = names;
  }
  void SetOutput(const std::string& slot,
                 const std::vector<std::string>& names) {
    outputs_[slot] = names;
  }

  const AttributeMap& GetAttrMap() const { return attrs_; }
  void SetAttrMap(const AttributeMap& attrs) { attrs_ = attrs; }
  bool HasAttr(const std::string& name) const { return attrs_.count(name) > 0; }
  Attribute GetAttr(const std::string& name) const {
    return FindAttribute(attrs_, name);
  }
  void SetAttr(const std::string& name, const Attribute& value) {
    attrs_[name] = value;
  }

  void SetBlockAttr(const std::string& name, BlockDesc* block) {
    attrs_[name] = block;
  }
  template <typename T>
  T GetAttrIfExists(const std::string& name) const {
    return HasAttr(name) ? AttrReader(attrs_).Get<T>(name) : T();
  }
  // Fills in the defaults, and throws if an attribute is missing or invalid.
  void CheckAttrs();
  // These write to the VarDescs of the outputs.
  void InferShape(const BlockDesc& block);
  void InferVarType(BlockDesc* block) const;

 private:
  static std::vector<std::string> AllOf(const VariableNameMap& slots) {
    std::vector<std::string> all;
    for (const auto& [slot, names] : slots)
      all.insert(all.end(), names.begin(), names.end());
    return all;
  }

  std::string type_;
  VariableNameMap inputs_;
  VariableNameMap outputs_;
  AttributeMap attrs_;
};

}  // namespace paddle::framework
