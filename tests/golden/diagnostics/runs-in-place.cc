// The kernel adds to its output, which can only have been X.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] += 1;
  }
};

REGISTER_DEMO(Kernel<float>);
