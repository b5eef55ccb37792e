// The kernel reads an attribute that the OpMaker does not declare, and
// another as a type that is right for only one of its instantiations.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.Attr<int>("depth");
    out[1] = ctx.Attr<T>("gain");
  }
};

REGISTER_DEMO(Kernel<float>, Kernel<double>);
