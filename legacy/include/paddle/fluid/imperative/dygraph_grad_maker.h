// Eager mode's grad makers. There is no eager mode here, so an operator's maker
// of this kind is accepted and not run; on its own it works on OpDescs.
#pragma once

#include <memory>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "paddle/fluid/framework/grad_op_desc_maker.h"

namespace paddle::imperative {

class GradOpNode : public std::vector<framework::OpDesc> {};

// Joins `node` when it goes out of scope.
class TracedGradOp : public framework::OpDesc {
 public:
  explicit TracedGradOp(std::shared_ptr<GradOpNode> node)
      : node_(std::move(node)) {}
  TracedGradOp(const TracedGradOp&) = delete;
  TracedGradOp& operator=(const TracedGradOp&) = delete;
  ~TracedGradOp() override { node_->push_back(*this); }

  void SetDefaultAttrsMap(const framework::AttributeMap& /*defaults*/) {}

 private:
  std::shared_ptr<GradOpNode> node_;
};

class GradOpBaseMakerBase {
 public:
#ifdef FLUID2PHI_BEFORE_1_8
  struct Names : OpBase::Variables {
    Names(const std::vector<std::string>& names) {
      for (const std::string& name : names)
        push_back(std::make_shared<VarBase>(VarBase{name}));
    }
  };
#else
  using Names = std::vector<std::string>;
#endif

  GradOpBaseMakerBase(const framework::OpDesc& forward,
                      const std::unordered_set<std::string>& no_grad_set)
      : forward_(forward, no_grad_set, nullptr) {}
  virtual ~GradOpBaseMakerBase() = default;

#ifdef FLUID2PHI_BEFORE_1_8
  virtual std::vector<std::unique_ptr<OpBase>> operator()() const = 0;
#else
  virtual std::shared_ptr<GradOpNode> operator()() const = 0;
#endif

 protected:
  static std::shared_ptr<GradOpNode> NewGradNode() {
    return std::make_shared<GradOpNode>();
  }

  Names Input(const std::string& slot) const { return forward_.Input(slot); }
  Names Output(const std::string& slot) const { return forward_.Output(slot); }
  Names InputGrad(const std::string& slot, bool drop_empty_grad = true) const {
    return forward_.InputGrad(slot, drop_empty_grad);
  }
  Names OutputGrad(const std::string& slot) const {
    return forward_.OutputGrad(slot);
  }
  std::string ForwardOpType() const { return forward_.ForwardOpType(); }
  bool HasInput(const std::string& slot) const { return !Input(slot).empty(); }
  bool HasOutput(const std::string& slot) const {
    return !Output(slot).empty();
  }
  const framework::Attribute& GetAttr(const std::string& name) const {
    return framework::FindAttribute(Attrs(), name);
  }
  const framework::AttributeMap& Attrs() const { return forward_.Attrs(); }
  // Attrs() has the defaults too.
  static framework::AttributeMap DefaultAttrsMap() { return {}; }

 private:
  // Not a base, because its operator() has another result.
  struct Forward final : framework::GradOpDescMakerBase {
    using GradOpDescMakerBase::Attrs, GradOpDescMakerBase::ForwardOpType,
        GradOpDescMakerBase::Input, GradOpDescMakerBase::InputGrad,
        GradOpDescMakerBase::Output, GradOpDescMakerBase::OutputGrad;
    using GradOpDescMakerBase::GradOpDescMakerBase;
    std::vector<std::unique_ptr<framework::OpDesc>> operator()()
        const override {
      return {};
    }
  };

  Forward forward_;
};

}  // namespace paddle::imperative
