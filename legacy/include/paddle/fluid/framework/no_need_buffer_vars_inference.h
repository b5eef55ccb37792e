#pragma once

#include <string>
#include <unordered_set>

#include "paddle/fluid/framework/attribute.h"

namespace paddle::framework {

class InferNoNeedBufferVarsContext {
 public:
  InferNoNeedBufferVarsContext(const VariableNameMap& outputs,
                               const AttributeMap& attrs)
      : outputs_(outputs), attrs_(attrs) {}

  bool HasOutput(const std::string& slot) const {
    return !SlotEntries(outputs_, slot).empty();
  }
  const Attribute& GetAttr(const std::string& name) const {
    return FindAttribute(attrs_, name);
  }
  const VariableNameMap& outputs() const { return outputs_; }
  const AttributeMap& attrs() const { return attrs_; }

 private:
  const VariableNameMap& outputs_;
  const AttributeMap& attrs_;
};

// The inputs of which an operator reads the shape alone.
class NoNeedBufferVarsInference {
 public:
  NoNeedBufferVarsInference() = default;
  NoNeedBufferVarsInference(VariableNameMap inputs, VariableNameMap outputs,
                            AttributeMap attrs)
      : inputs_(std::move(inputs)),
        outputs_(std::move(outputs)),
        attrs_(std::move(attrs)) {}
  virtual ~NoNeedBufferVarsInference() = default;

  virtual const std::unordered_set<std::string>& operator()(
      const InferNoNeedBufferVarsContext& /*ctx*/) const {
    return Empty();
  }
  // The form of 1.6, which asks the three functions below.
  virtual std::unordered_set<std::string> operator()() const { return {}; }
  const VariableNameMap& Inputs() const { return inputs_; }
  const VariableNameMap& Outputs() const { return outputs_; }
  const AttributeMap& Attrs() const { return attrs_; }

 protected:
  static const std::unordered_set<std::string>& Empty() {
    static const std::unordered_set<std::string> none;
    return none;
  }

 private:
  VariableNameMap inputs_;
  VariableNameMap outputs_;
  AttributeMap attrs_;
};

}  // namespace paddle::framework

#define DECLARE_NO_NEED_BUFFER_VARS_INFERER(Class, ...)                       \
  class Class final : public ::paddle::framework::NoNeedBufferVarsInference { \
   public:                                                                    \
    const std::unordered_set<std::string>& operator()(                        \
        const ::paddle::framework::InferNoNeedBufferVarsContext&)             \
        const final {                                                         \
      static const std::unordered_set<std::string> slots{__VA_ARGS__};        \
      return slots;                                                           \
    }                                                                         \
  }
#define DECLARE_NO_NEED_BUFFER_VARS_INFERENCE(...) \
  DECLARE_NO_NEED_BUFFER_VARS_INFERER(__VA_ARGS__)
