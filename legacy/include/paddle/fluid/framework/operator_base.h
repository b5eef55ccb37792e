#pragma once

#include <string>
#include <vector>

#include "paddle/fluid/framework/op_info.h"
#include "paddle/fluid/framework/scope.h"

namespace paddle::framework {

// An operator with its variable names and attributes, ready to run.
class OperatorBase {
 public:
  OperatorBase(const std::string& type, const VariableNameMap& inputs,
               const VariableNameMap& outputs, const AttributeMap& attrs)
      : type_(type), inputs_(inputs), outputs_(outputs), attrs_(attrs) {}
  virtual ~OperatorBase() = default;

  // The variables of the inputs and outputs must exist in `scope`.
  void Run(const Scope& scope, const platform::Place& place) const {
    RunImpl(scope, place);
  }

  virtual void Stop() {}
  virtual bool SupportGPU() const { return false; }

  const std::string& Type() const { return type_; }
  const OpInfo& Info() const { return OpInfoMap::Instance().Get(type_); }

  const AttributeMap& Attrs() const { return attrs_; }
  bool HasAttr(const std::string& name) const { return attrs_.count(name) > 0; }
  template <typename T>
  const T& Attr(const std::string& name) const {
    return AttrReader(attrs_).Get<T>(name);
  }

  const VariableNameMap& Inputs() const { return inputs_; }
  const VariableNameMap& Outputs() const { return outputs_; }
  bool HasInputs(const std::string& slot) const {
    return inputs_.count(slot) > 0;
  }
  bool HasOutputs(const std::string& slot) const {
    return outputs_.count(slot) > 0;
  }
  const std::vector<std::string>& Inputs(const std::string& slot) const {
    return SlotEntries(inputs_, slot);
  }
  const std::vector<std::string>& Outputs(const std::string& slot) const {
    return SlotEntries(outputs_, slot);
  }
  // The slot's one variable, or kEmptyVarName.
  std::string Input(const std::string& slot) const;
  std::string Output(const std::string& slot) const;

 protected:
  std::string type_;
  VariableNameMap inputs_;
  VariableNameMap outputs_;
  AttributeMap attrs_;

 private:
  virtual void RunImpl(const Scope& scope,
                       const platform::Place& place) const = 0;
};

}  // namespace paddle::framework
