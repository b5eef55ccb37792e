// The operator has a grad maker, and its gradient is not given.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_OPERATOR(demo, DemoOp, DemoMaker,
                  fw::DefaultGradOpMaker<fw::OpDesc, true>);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
