// No file registers the operator.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
