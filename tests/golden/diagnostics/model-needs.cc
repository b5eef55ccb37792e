// The model is feed, demo, unheard_of and fetch.
// RUN: scan . --model @DATA@/two_operators.pdmodel
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_DEMO(Kernel<float>);
