// Example operators for fluid2phi, written the old way on purpose.

#include "soft_clip_op.h"

namespace paddle {
namespace operators {

class SoftClipOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    OP_INOUT_CHECK(ctx->HasInput("X"), "Input", "X", "soft_clip");
    OP_INOUT_CHECK(ctx->HasOutput("Out"), "Output", "Out", "soft_clip");
    auto x_dims = ctx->GetInputDim("X");
    // Before the program runs, a size may still be unknown.
    if (ctx->HasInput("Gain") && ctx->IsRuntime()) {
      PADDLE_ENFORCE_EQ(framework::product(ctx->GetInputDim("Gain")),
                        x_dims[x_dims.size() - 1],
                        platform::errors::InvalidArgument(
                            "Gain needs one value per column of X."));
    }
    ctx->SetOutputDim("Out", x_dims);
    ctx->ShareLoD("X", "Out");
  }
};

class SoftClipOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "The values to clip.");
    AddInput("Gain", "A fixed factor for each column.").AsDispensable();
    AddOutput("Out", "The clipped values, shaped like X.");
    AddAttr<float>("limit", "The magnitude that the result approaches.")
        .SetDefault(1.0f)
        .GreaterThan(0.0f);
    AddComment("Out = Gain * X / sqrt(1 + (X / limit)^2)");
  }
};

template <typename T>
class SoftClipGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;

 protected:
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("soft_clip_grad");
    op->SetInput("X", this->Input("X"));
    op->SetInput("Gain", this->Input("Gain"));
    op->SetInput(framework::GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(framework::GradVarName("X"), this->InputGrad("X"));
    op->SetAttrMap(this->Attrs());
  }
};

class SoftClipGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->ShareDim("X", framework::GradVarName("X"));
    ctx->ShareLoD("X", framework::GradVarName("X"));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
using CPU = paddle::platform::CPUDeviceContext;

REGISTER_OPERATOR(soft_clip, ops::SoftClipOp, ops::SoftClipOpMaker,
                  ops::SoftClipGradMaker<paddle::framework::OpDesc>,
                  ops::SoftClipGradMaker<paddle::imperative::OpBase>);
REGISTER_OPERATOR(soft_clip_grad, ops::SoftClipGradOp);
REGISTER_OP_CPU_KERNEL(soft_clip, ops::SoftClipKernel<CPU, float>,
                       ops::SoftClipKernel<CPU, double>);
REGISTER_OP_CPU_KERNEL(soft_clip_grad, ops::SoftClipGradKernel<CPU, float>,
                       ops::SoftClipGradKernel<CPU, double>);
