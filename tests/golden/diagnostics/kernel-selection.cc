// A size decides the kernel's type.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

struct Op : DemoOp {
  using DemoOp::DemoOp;
  fw::OpKernelType GetExpectedKernelType(
      const fw::ExecutionContext& ctx) const override {
    return fw::OpKernelType(ctx.Input<Tensor>("X")->numel() > 8
                                ? fw::proto::VarType::FP64
                                : fw::proto::VarType::FP32,
                            ctx.GetPlace());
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
