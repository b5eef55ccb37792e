// Any file can change the variable.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

int calls = 0;

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ++calls;
  }
};

REGISTER_DEMO(Kernel<float>);
