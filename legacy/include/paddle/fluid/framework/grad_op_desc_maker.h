// Grad makers describe the gradient operators of a forward operator.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "fluid2phi/internal/dialect.h"
#include "paddle/fluid/framework/op_desc.h"

namespace paddle::imperative {

// Eager mode's variable, of which only the name is kept here.
struct VarBase {
  std::string name;
};

// Eager mode's operator, which the grad makers of 1.7 create themselves.
class OpBase : public framework::OpDesc {
 public:
  using Variables = std::vector<std::shared_ptr<VarBase>>;
  using OpDesc::SetInput;
  using OpDesc::SetOutput;
  // As templates, these two leave `{}` to the base's.
  template <typename List = Variables,
            typename = decltype(List().front()->name)>
  void SetInput(const std::string& slot, const List& variables) {
    SetInput(slot, NamesOf(variables));
  }
  template <typename List = Variables,
            typename = decltype(List().front()->name)>
  void SetOutput(const std::string& slot, const List& variables) {
    SetOutput(slot, NamesOf(variables));
  }

 private:
  static std::vector<std::string> NamesOf(const Variables& variables) {
    std::vector<std::string> names;
    names.reserve(variables.size());
    for (const auto& variable : variables) names.push_back(variable->name);
    return names;
  }
};

}  // namespace paddle::imperative

namespace paddle::framework {

template <typename T>
using GradOpPtr = OpDesc*;

class GradOpDescMakerBase {
 public:
  using Names = std::vector<std::string>;

  // `no_grad_set` holds the gradient variables that nobody asks for.
  GradOpDescMakerBase(const OpDesc& forward,
                      const std::unordered_set<std::string>& no_grad_set,
                      std::unordered_map<std::string, std::string>* grad_to_var,
                      const std::vector<BlockDesc*>& grad_block = {})
      : grad_block_(grad_block),
        forward_(forward),
        no_grad_set_(no_grad_set),
        grad_to_var_(grad_to_var) {}
  virtual ~GradOpDescMakerBase() = default;

  virtual std::vector<std::unique_ptr<OpDesc>> operator()() const = 0;

 protected:
  const OpDesc& ForwardOp() const { return forward_; }
  std::string ForwardOpType() const { return forward_.Type(); }
  Names InputNames() const { return forward_.InputNames(); }
  Names OutputNames() const { return forward_.OutputNames(); }
  bool HasInput(const std::string& slot) const { return !Input(slot).empty(); }
  bool HasOutput(const std::string& slot) const {
    return !Output(slot).empty();
  }
  Names Input(const std::string& slot) const {
    return SlotEntries(forward_.Inputs(), slot);
  }
  Names Output(const std::string& slot) const {
    return SlotEntries(forward_.Outputs(), slot);
  }
  // A gradient that nobody asks for is dropped, or else named kEmptyVarName.
  Names InputGrad(const std::string& slot, bool drop_empty_grad = true) const;
  Names OutputGrad(const std::string& slot) const;
  static Names Empty() { return {}; }
  static Names EmptyInput() { return {}; }
  static Names EmptyOutput() { return {}; }
  static Names EmptyInputGrad() { return {}; }
  static Names EmptyOutputGrad() { return {}; }

  const AttributeMap& Attrs() const { return forward_.GetAttrMap(); }
  const Attribute& GetAttr(const std::string& name) const {
    return FindAttribute(Attrs(), name);
  }
  template <typename T>
  const T& Attr(const std::string& name) const {
    return AttrReader(Attrs()).Get<T>(name);
  }

  std::vector<BlockDesc*> grad_block_;  // NOLINT: operators use this name.

 private:
  std::string GradientOf(const std::string& variable) const;

  const OpDesc& forward_;
  const std::unordered_set<std::string>& no_grad_set_;
  std::unordered_map<std::string, std::string>* grad_to_var_;
};

// T is OpDesc, or imperative::OpBase for eager mode. There is no eager mode
// here, so a maker of the second kind is accepted and never run.
template <typename T>
class SingleGradOpMaker : public GradOpDescMakerBase {
 public:
  using GradOpDescMakerBase::GradOpDescMakerBase;

  std::vector<std::unique_ptr<OpDesc>> operator()() const override {
    std::vector<std::unique_ptr<OpDesc>> ops;
    ops.push_back(Apply());
    return ops;
  }

 protected:
  // A maker overrides one of these two: the first up to 1.7, the second since.
  virtual std::unique_ptr<T> Apply() const {
    auto op = std::make_unique<T>();
    Apply(op.get());
    return op;
  }
  virtual void Apply(GradOpPtr<T> /*op*/) const {
    PADDLE_THROW(platform::errors::Unimplemented(
        "The grad maker of %s has no Apply.", ForwardOpType()));
  }
};

// Gives NAME_grad every input, output and output gradient.
template <typename T, bool DropEmptyIG = true>
class DefaultGradOpMaker final : public SingleGradOpMaker<T> {
 public:
  using SingleGradOpMaker<T>::SingleGradOpMaker;

 protected:
  void Apply(GradOpPtr<T> op) const override {
    op->SetType(this->ForwardOpType() + "_grad");
    op->SetAttrMap(this->Attrs());
    for (const std::string& slot : this->InputNames()) {
      op->SetInput(slot, this->Input(slot));
      op->SetOutput(GradVarName(slot), this->InputGrad(slot, DropEmptyIG));
    }
    for (const std::string& slot : this->OutputNames()) {
      op->SetInput(slot, this->Output(slot));
      op->SetInput(GradVarName(slot), this->OutputGrad(slot));
    }
  }
};

// The names of 1.6, which had no eager mode.
class SingleGradOpDescMaker : public SingleGradOpMaker<OpDesc> {
 public:
  using SingleGradOpMaker::SingleGradOpMaker;
};
template <bool DropEmptyIG = true>
using DefaultGradOpDescMaker = DefaultGradOpMaker<OpDesc, DropEmptyIG>;

#ifndef FLUID2PHI_DIALECT_1_6
template <typename T>
#endif
class EmptyGradOpMaker final : public GradOpDescMakerBase {
 public:
  using GradOpDescMakerBase::GradOpDescMakerBase;

  std::vector<std::unique_ptr<OpDesc>> operator()() const override {
    return {};
  }
};

}  // namespace paddle::framework

namespace paddle::operators {
using framework::GradOpPtr;
}  // namespace paddle::operators
