// One kernel reads an attribute that the OpMaker does not declare, and
// another reads one as a type that is right for none of its instantiations.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.Attr<int>("depth");
  }
};

REGISTER_DEMO(Kernel<float>);

template <typename T>
struct Typed : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    *ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace()) = ctx.Attr<T>("gain");
  }
};

REGISTER_OPERATOR(typed, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(typed, Typed<int>, Typed<double>);
