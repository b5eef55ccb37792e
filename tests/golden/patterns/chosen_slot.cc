// A slot that InferShape picks among literals. Here each operator's class names its own.
// RUN: port . -o out
// SHOW: infermeta/*.cc
#include "demo.h"

struct Op : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    const char* slot = Source();
    ctx->SetOutputDim("Out", ctx->GetInputDim(slot));
  }
  virtual const char* Source() const { return "X"; }
};

struct OtherOp : Op {
  using Op::Op;
  const char* Source() const override { return "Other"; }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
  }
};

REGISTER_OPERATOR(demo, Op, DemoMaker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
