// Named as a built-in operator is, but computes X * Y + offset.
#define FLUID2PHI_LEAN_HEADERS
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::GradVarName;
using framework::Tensor;

class DotOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("X"), ctx->GetInputDim("Y"),
                      platform::errors::InvalidArgument("X and Y must have one shape."));
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
    ctx->ShareLoD("X", "Out");
  }
};

class DotGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim(GradVarName("X"), ctx->GetInputDim("Y"));
  }
};

class DotOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
    AddAttr<float>("offset", "").SetDefault(0.5f);
  }
};

template <typename T>
class DotGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;

  void Apply(GradOpPtr<T> op) const override {
    op->SetType("dot_grad");
    op->SetInput("Y", this->Input("Y"));
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), this->InputGrad("X"));
  }
};

template <typename T>
class DotKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const T* y = ctx.Input<Tensor>("Y")->data<T>();
    const float offset = ctx.Attr<float>("offset");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] * y[i] + offset;
  }
};

template <typename T>
class DotGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* y = ctx.Input<Tensor>("Y");
    const T* dout = ctx.Input<Tensor>(GradVarName("Out"))->data<T>();
    T* dx = ctx.Output<Tensor>(GradVarName("X"))->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < y->numel(); ++i) dx[i] = y->data<T>()[i] * dout[i];
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(dot, ops::DotOp, ops::DotOpMaker, ops::DotGradMaker<paddle::framework::OpDesc>);
REGISTER_OPERATOR(dot_grad, ops::DotGradOp);
REGISTER_OP_CPU_KERNEL(dot, ops::DotKernel<double>);
REGISTER_OP_CPU_KERNEL(dot_grad, ops::DotGradKernel<double>);
