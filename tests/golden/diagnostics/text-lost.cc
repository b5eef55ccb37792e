// The OpMaker's text is not UTF-8.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddComment("\xc4\xe3\xba\xc3");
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
