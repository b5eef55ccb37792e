// An operator as Paddle 1.6 wanted it.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

struct GainOp : framework::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE(ctx->HasInput("X"));
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

struct GainMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "Values.");
    AddOutput("Out", "Results.");
    AddAttr<float>("gain", "A factor.").SetDefault(2.0f);
    AddComment("Multiplies.");
  }
};

struct GainTypes : framework::VarTypeInference {
  void operator()(framework::InferVarTypeContext* ctx) const override {
    ctx->SetDataType(ctx->Output("Out")[0], ctx->GetDataType(ctx->Input("X")[0]));
  }
};

struct GainGradOp : framework::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim(framework::GradVarName("X"), ctx->GetInputDim(framework::GradVarName("Out")));
  }
};

struct GainGradMaker : framework::SingleGradOpDescMaker {
  using SingleGradOpDescMaker::SingleGradOpDescMaker;
  std::unique_ptr<framework::OpDesc> Apply() const override {
    std::unique_ptr<framework::OpDesc> op(new framework::OpDesc());
    op->SetType("gain_grad");
    op->SetInput(framework::GradVarName("Out"), OutputGrad("Out"));
    op->SetOutput(framework::GradVarName("X"), InputGrad("X"));
    op->SetAttrMap(Attrs());
    return op;
  }
};

DECLARE_NO_NEED_BUFFER_VARS_INFERENCE(GainNeedsNoBuffer, "X");

template <typename T>
void Multiply(const framework::Tensor& in, float gain, const platform::Place& place, framework::Tensor* out) {
  T* values = out->mutable_data<T>(place);
  for (int64_t i = 0; i < in.numel(); ++i) values[i] = in.data<T>()[i] * gain;
}

template <typename T>
struct GainKernel : framework::OpKernel<T> {
  void Compute(const framework::ExecutionContext& ctx) const override {
    Multiply<T>(*ctx.Input<framework::Tensor>("X"), ctx.Attr<float>("gain"), ctx.GetPlace(), ctx.Output<framework::Tensor>("Out"));
  }
};

template <typename T>
struct GainGradKernel : framework::OpKernel<T> {
  void Compute(const framework::ExecutionContext& ctx) const override {
    Multiply<T>(*ctx.Input<framework::Tensor>(framework::GradVarName("Out")), ctx.Attr<float>("gain"), ctx.GetPlace(),
                ctx.Output<framework::Tensor>(framework::GradVarName("X")));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(gain, ops::GainOp, ops::GainMaker, ops::GainTypes, ops::GainGradMaker);
REGISTER_OPERATOR(gain_grad, ops::GainGradOp, ops::GainNeedsNoBuffer);
REGISTER_OP_CPU_KERNEL(gain, ops::GainKernel<float>);
REGISTER_OP_CPU_KERNEL(gain_grad, ops::GainGradKernel<float>);
