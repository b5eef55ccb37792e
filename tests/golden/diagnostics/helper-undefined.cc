// No file defines a helper.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

int Value();

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Value();
  }
};

REGISTER_DEMO(Kernel<float>);
