// fluid threw for the shape of an absent output. Each branch of the InferMeta must, too.
// RUN: port . -o out
// SHOW: infermeta/*.cc
#include "demo.h"

struct BranchesOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    if (ctx->IsRuntime()) {
      ctx->SetOutputDim("Out", {1});
      ctx->SetOutputDim("Out", {2});
    } else {
      ctx->SetOutputDim("Out", {-1});
    }
  }
};

struct OptionalMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "").AsDispensable();
  }
};

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
  }
};

REGISTER_OPERATOR(demo, BranchesOp, OptionalMaker);
REGISTER_OP_CPU_KERNEL(demo, Kernel);
