// The kernel reads its output first, and either input may have been that
// output.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddInput("Y", "");
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const T* x = ctx.Input<Tensor>("X")->data<T>();
    out[0] += x[0] + ctx.Input<Tensor>("Y")->data<T>()[0];
  }
};

REGISTER_OPERATOR(demo, DemoOp, Maker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
