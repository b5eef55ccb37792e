// Example operators for fluid2phi, written the old way on purpose.

#include "math/decay.h"
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::LoDTensor;

class SequenceDecayOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("X").size(), 2,
                      platform::errors::InvalidArgument(
                          "X must have one row for each time step."));
    ctx->ShareDim("X", "Out");
    ctx->ShareLoD("X", "Out");
  }
};

class SequenceDecayOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "A batch of sequences, with one level of LoD.");
    AddOutput("Out", "The running average within each sequence.");
    AddAttr<float>("rate", "How much of the past each step keeps.");
    AddComment("Out[t] = rate * Out[t - 1] + (1 - rate) * X[t]");
  }
};

class SequenceDecayGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    auto x_grad_name = framework::GradVarName("X");
    if (ctx->HasOutput(x_grad_name)) {
      ctx->SetOutputDim(x_grad_name, ctx->GetInputDim("X"));
      ctx->ShareLoD("X", x_grad_name);
    }
  }
};

template <typename T>
class SequenceDecayKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<LoDTensor>("X");
    auto* out = ctx.Output<LoDTensor>("Out");
    const float rate = ctx.Attr<float>("rate");
    PADDLE_ENFORCE_EQ(
        x->lod().size(), 1UL,
        platform::errors::InvalidArgument("X must have one level of LoD."));
    PADDLE_ENFORCE_GE(
        rate, 0.0f, platform::errors::OutOfRange("rate cannot be negative."));
    PADDLE_ENFORCE_LT(rate, 1.0f,
                      platform::errors::OutOfRange("rate must be below 1."));

    out->mutable_data<T>(ctx.GetPlace());
    math::RunningAverage<T>()(*x, x->lod()[0], rate, false, out);
  }
};

template <typename T>
class SequenceDecayGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<LoDTensor>("X");
    auto* dout = ctx.Input<LoDTensor>(framework::GradVarName("Out"));
    auto* dx = ctx.Output<LoDTensor>(framework::GradVarName("X"));

    dx->mutable_data<T>(ctx.GetPlace());
    math::RunningAverage<T>()(*dout, x->lod()[0], ctx.Attr<float>("rate"), true,
                              dx);
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OPERATOR(
    sequence_decay, ops::SequenceDecayOp, ops::SequenceDecayOpMaker,
    paddle::framework::DefaultGradOpMaker<paddle::framework::OpDesc, true>,
    paddle::framework::DefaultGradOpMaker<paddle::imperative::OpBase, true>);
REGISTER_OPERATOR(sequence_decay_grad, ops::SequenceDecayGradOp);
REGISTER_OP_CPU_KERNEL(sequence_decay, ops::SequenceDecayKernel<float>,
                       ops::SequenceDecayKernel<double>);
REGISTER_OP_CPU_KERNEL(sequence_decay_grad, ops::SequenceDecayGradKernel<float>,
                       ops::SequenceDecayGradKernel<double>);
