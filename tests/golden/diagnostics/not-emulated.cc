// There is no compiler, so the kernel is not built for the emulated GPU.
// RUN: CXX=/nonexistent port . -o out --verify --gpu emulated
// SHOW: nothing
#include "demo.h"

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
//--- demo_op.cu
#include "demo.h"

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
  }
};

REGISTER_OP_CUDA_KERNEL(demo, Kernel);
