// A lambda captures the context by copy, and a kept pointer is asked for an attribute.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

thread_local const fw::ExecutionContext* kept = nullptr;

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = [ctx] { return ctx.Attr<float>("gain"); }();
    kept = &ctx;
    out[1] = kept->Attr<float>("gain");
  }
};

REGISTER_DEMO(Kernel<float>);
