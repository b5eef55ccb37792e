// A class that two operators share is carried once.
// RUN: port . -o out
#include "demo.h"

template <typename T, int kValue>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = kValue;
  }
};

REGISTER_DEMO(Kernel<float, 1>);
REGISTER_OPERATOR(other, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(other, Kernel<float, 2>);
