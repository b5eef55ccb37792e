// An attribute and the tensor that may replace it become one Scalar.
// RUN: port . -o out
// SHOW: kernels/cpu/*
// SHOW: op_compat.yaml
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddInput("Gain", "").AsDispensable();
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    auto gain = static_cast<T>(ctx.Attr<float>("gain"));
    if (ctx.HasInput("Gain")) gain = ctx.Input<Tensor>("Gain")->data<T>()[0];
    out[0] = gain;
  }
};

REGISTER_OPERATOR(demo, DemoOp, Maker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
