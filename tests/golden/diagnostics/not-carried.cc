// A port cannot hold assembly outside a function.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

asm(".globl marker");

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_DEMO(Kernel<float>);
