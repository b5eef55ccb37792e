// Only fluid's dtype converts to a number by itself.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const int number = ctx.Input<Tensor>("X")->type();
    out[0] = number;
  }
};

REGISTER_DEMO(Kernel<float>);
