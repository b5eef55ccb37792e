// Old-style operators with what a Paddle custom operator finds hard.
#include <random>

#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::GradVarName;
using framework::Tensor;

class LikeXOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

// pile: a list input, an optional output, and an attribute that Python reserves.
class PileOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    auto all = ctx->GetInputsDim("X");
    for (auto& dims : all) {
      PADDLE_ENFORCE_EQ(dims, all[0],
                        platform::errors::InvalidArgument("The shapes differ."));
    }
    ctx->SetOutputDim("Out", all[0]);
    if (ctx->HasOutput("First")) ctx->SetOutputDim("First", all[0]);
  }
};

class PileMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "The layers.").AsDuplicable();
    AddOutput("Out", "Their sum, times lambda.");
    AddOutput("First", "The first layer.").AsDispensable();
    AddAttr<float>("lambda", "A factor.").SetDefault(0.5f);
    AddAttr<std::vector<std::string>>("tags", "Unused.")
        .SetDefault({"a\"b", "c\\, d\n", "\xc3\xa9"});
    AddAttr<std::vector<bool>>("old_flags", "Unused.").SetDefault({}).AsExtra();
    AddComment("Adds \"\"\"layers\"\"\" up: $\\sum x$ \\");
  }
};

template <typename T>
class PileGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("pile_grad");
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), this->InputGrad("X", false));
    op->SetAttr("lambda", this->GetAttr("lambda"));
  }
};

class PileGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {}
};

template <typename T>
class PileKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto layers = ctx.MultiInput<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    PADDLE_ENFORCE_NOT_NULL(layers[0]->data<T>(), platform::errors::InvalidArgument("No memory."));
    Tensor has_nan;
    framework::TensorContainsNAN(*layers[0], &has_nan);
    for (int64_t i = 0; i < layers[0]->numel(); ++i) {
      T sum = 0;
      for (auto* layer : layers) sum += layer->data<T>()[i];
      out[i] = sum * ctx.Attr<float>("lambda");
    }
    if (auto* first = ctx.Output<Tensor>("First")) {
      first->mutable_data<T>(ctx.GetPlace());
      first->ShareDataWith(*layers[0]);
    }
  }
};

template <typename T>
class PileGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* above = ctx.Input<Tensor>(GradVarName("Out"));
    for (auto* each : ctx.MultiOutput<Tensor>(GradVarName("X"))) {
      if (each == nullptr) continue;
      T* values = each->mutable_data<T>(above->dims(), ctx.GetPlace());
      for (int64_t i = 0; i < above->numel(); ++i)
        values[i] = above->data<T>()[i] * ctx.Attr<float>("lambda");
    }
  }
};

// jitter: random numbers, a value that a tensor may give, and a gradient whose
// attribute is not the operator's.
class JitterMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddInput("WidthTensor", "").AsDispensable();
    AddOutput("Out", "");
    AddAttr<float>("width", "");
    AddComment("");
  }
};

template <typename T>
class JitterGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("jitter_grad");
    op->SetInput("X", this->OutputGrad("Out"));
    op->SetOutput("Out", this->InputGrad("X"));
    op->SetAttr("width", 0.0f);
  }
};

template <typename T>
class JitterKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float width = ctx.Attr<float>("width");
    if (ctx.HasInput("WidthTensor")) {
      width = *ctx.Input<Tensor>("WidthTensor")->data<float>();
    }
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    auto engine = framework::GetCPURandomEngine(0);
    std::uniform_real_distribution<T> noise(-1, 1);
    for (int64_t i = 0; i < x->numel(); ++i)
      out[i] = x->data<T>()[i] + width * noise(*engine);
  }
};

// fan: a list output.
class FanOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {}
};

class FanMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "").AsDuplicable();
    AddComment("");
  }
};

template <typename T>
class FanKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    for (auto* each : ctx.MultiOutput<Tensor>("Out"))
      *each->mutable_data<T>({1}, ctx.GetPlace()) = 0;
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
using paddle::framework::OpDesc;

REGISTER_OPERATOR(pile, ops::PileOp, ops::PileMaker, ops::PileGradMaker<OpDesc>);
REGISTER_OPERATOR(pile_grad, ops::PileGradOp);
REGISTER_OP_CPU_KERNEL(pile, ops::PileKernel<float>);
REGISTER_OP_CPU_KERNEL(pile_grad, ops::PileGradKernel<float>);

REGISTER_OPERATOR(jitter, ops::LikeXOp, ops::JitterMaker, ops::JitterGradMaker<OpDesc>);
REGISTER_OPERATOR(jitter_grad, ops::LikeXOp);
REGISTER_OP_CPU_KERNEL(jitter, ops::JitterKernel<float>);
REGISTER_OP_CPU_KERNEL(jitter_grad, ops::JitterKernel<float>);

REGISTER_OP_WITHOUT_GRADIENT(fan, ops::FanOp, ops::FanMaker);
REGISTER_OP_CPU_KERNEL(fan, ops::FanKernel<float>);
