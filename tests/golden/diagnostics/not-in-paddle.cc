// A custom operator cannot return a list.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddOutput("Parts", "").AsDuplicable();
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_OPERATOR(demo, DemoOp, Maker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
