// The first test only picks a header, and is dropped. The second would fail in a port.
// RUN: port . -o out
#include "demo.h"
#if __has_include("settings.h")
#include "settings.h"
#else
#define STEP 1
#endif

struct Steps : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    *ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()) = STEP;
  }
};

struct Asks : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
#if __has_include("settings.h")
    ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
#endif
  }
};

REGISTER_DEMO(Steps);
REGISTER_OPERATOR(asks, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(asks, Asks);
//--- settings.h
#define STEP 2
