// A lambda captures the context by name.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = [&ctx] { return ctx.Attr<float>("gain"); }();
  }
};

REGISTER_DEMO(Kernel<float>);
