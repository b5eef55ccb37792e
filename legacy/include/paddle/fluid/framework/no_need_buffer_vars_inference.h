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

 private:
  const VariableNameMap& outputs_;
  const AttributeMap& attrs_;
};

// The inputs of which an operator reads the shape alone.
class NoNeedBufferVarsInference {
 public:
  virtual ~NoNeedBufferVarsInference() = default;
  virtual const std::unordered_set<std::string>& operator()(
      const InferNoNeedBufferVarsContext& ctx) const = 0;

 protected:
  static const std::unordered_set<std::string>& Empty() {
    static const std::unordered_set<std::string> none;
    return none;
  }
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
