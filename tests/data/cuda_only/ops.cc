// Operators that only work on a GPU. One has a CPU kernel that says so.
#include "../out_of_tree/ops.h"

struct PickOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("X").size(), 2, "X is a table.");
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("Rows").size(), 1, "Rows is a list.");
    ctx->SetOutputDim("Out", {ctx->GetInputDim("Rows")[0], ctx->GetInputDim("X")[1]});
  }
  fw::OpKernelType GetExpectedKernelType(const fw::ExecutionContext& ctx) const override {
    return fw::OpKernelType(ctx.Input<Tensor>("X")->type(), ctx.GetPlace());
  }
};

struct PickGradOp : PickOp {
  using PickOp::PickOp;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputDim(fw::GradVarName("X"), ctx->GetInputDim("X"));
  }
};

struct PickMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "A table.");
    AddInput("Rows", "Numbers of its rows.");
    AddOutput("Out", "Those rows, scaled.");
    AddAttr<float>("gain", "A factor.").SetDefault(1.0f);
    AddComment("Picks rows.");
  }
};

template <typename T>
struct PickGradMaker : fw::SingleGradOpMaker<T> {
  using fw::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(paddle::operators::GradOpPtr<T> op) const override {
    op->SetType("pick_grad");
    op->SetInput("X", this->Input("X"));
    op->SetInput("Rows", this->Input("Rows"));
    op->SetInput(fw::GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(fw::GradVarName("X"), this->InputGrad("X"));
    op->SetAttrMap(this->Attrs());
  }
};

struct NoCpuKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    PADDLE_THROW(plat::errors::Unimplemented("Use a GPU."));
  }
};

REGISTER_OPERATOR(pick, PickOp, PickMaker, PickGradMaker<fw::OpDesc>, PickGradMaker<paddle::imperative::OpBase>);
REGISTER_OPERATOR(pick_grad, PickGradOp);
REGISTER_OP_CPU_KERNEL(pick, NoCpuKernel);
REGISTER_OPERATOR(sprinkle, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_solver, SameShapeOp, GainMaker);
