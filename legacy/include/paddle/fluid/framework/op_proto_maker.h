#pragma once

#include <deque>
#include <string>

#include "paddle/fluid/framework/attribute.h"

namespace paddle::framework {

// An operator's slots and attributes, in the order of its OpMaker.
struct OpSchema {
  struct Slot {
    std::string name;
    bool duplicable = false;
    bool dispensable = false;
  };
  std::deque<Slot> inputs;
  std::deque<Slot> outputs;
  std::vector<std::string> attributes;
  // For each attribute, some value of its type.
  AttributeMap attribute_types;
  OpAttrChecker checker;
  std::string comment;
};

// What part of a program an operator is, as its attribute op_role says.
enum class OpRole {
  kForward = 0,
  kBackward = 1,
  kOptimize = 2,
  kRPC = 4,
  kDist = 8,
  kLRSched = 16,
  kLoss = 256,
  kNotSpecified = 4096
};

class OpProtoAndCheckerMaker {
 public:
  static const char* OpRoleAttrName() { return "op_role"; }
  static const char* OpRoleVarAttrName() { return "op_role_var"; }

  virtual ~OpProtoAndCheckerMaker() = default;
  virtual void Make() = 0;

  void operator()(OpSchema* schema) {
    schema_ = schema;
    Make();
  }

 protected:
  class VariableBuilder {
   public:
    explicit VariableBuilder(OpSchema::Slot* slot) : slot_(slot) {}

    VariableBuilder& AsDuplicable() {
      slot_->duplicable = true;
      return *this;
    }
    VariableBuilder& AsDispensable() {
      slot_->dispensable = true;
      return *this;
    }
    VariableBuilder& AsExtra() { return AsDispensable(); }
    // These only steer Paddle's Python layer.
    VariableBuilder& AsIntermediate() { return *this; }
    VariableBuilder& AsQuant() { return *this; }

   private:
    OpSchema::Slot* slot_;
  };

  VariableBuilder AddInput(const std::string& name,
                           const std::string& /*comment*/) {
    return VariableBuilder(&schema_->inputs.emplace_back(OpSchema::Slot{name}));
  }
  VariableBuilder AddOutput(const std::string& name,
                            const std::string& /*comment*/) {
    return VariableBuilder(
        &schema_->outputs.emplace_back(OpSchema::Slot{name}));
  }
  template <typename T>
  TypedAttrChecker<T>& AddAttr(const std::string& name,
                               const std::string& /*comment*/,
                               bool /*generated*/ = false) {
    schema_->attributes.push_back(name);
    schema_->attribute_types[name] = T();
    return schema_->checker.AddAttrChecker<T>(name);
  }
  void AddComment(const std::string& comment) { schema_->comment = comment; }

 private:
  OpSchema* schema_ = nullptr;
};

}  // namespace paddle::framework
