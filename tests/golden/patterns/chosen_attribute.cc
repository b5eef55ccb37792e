// An attribute's name that the code picks among literals.
// RUN: port . -o out
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddAttr<float>("loss", "").SetDefault(1.0f);
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const char* name = ctx.Input<Tensor>("X")->numel() > 1 ? "gain" : "loss";
    out[0] = ctx.Attr<float>(name);
  }
};

REGISTER_OPERATOR(demo, DemoOp, Maker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
