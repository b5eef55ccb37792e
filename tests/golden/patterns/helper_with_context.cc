// A helper takes the device context, and the values that it reads.
// RUN: port . -o out
#include "demo.h"

float Gain(const fw::ExecutionContext& ctx) {
  return ctx.Attr<float>("gain") * ctx.Input<Tensor>("X")->numel();
}

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Gain(ctx);
  }
};

REGISTER_DEMO(Kernel<float>);
