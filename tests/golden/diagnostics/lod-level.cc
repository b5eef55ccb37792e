// InferShape sets a LoD level.
// RUN: port . -o out
// SHOW: infermeta/*.cc
#include "demo.h"

struct Op : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
    if (!ctx->IsRuntime()) ctx->SetLoDLevel("Out", 1);
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_OPERATOR(demo, Op, DemoMaker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
