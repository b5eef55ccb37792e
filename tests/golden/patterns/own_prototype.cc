// A function that the kernel's file declares for itself is compiled once.
// RUN: port . -o out
#include "demo.h"

void Launch(float* out);

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Launch(ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()));
  }
};

REGISTER_DEMO(Kernel);
//--- launch.cc
void Launch(float* out) { *out = 1; }
