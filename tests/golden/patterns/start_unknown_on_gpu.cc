// Only the CUDA kernel reads its output first, so the CPU's goes into the
// package.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddInput("Y", "");
  }
};

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    out[0] = ctx.Input<Tensor>("X")->data<float>()[0] +
             ctx.Input<Tensor>("Y")->data<float>()[0];
  }
};

REGISTER_OPERATOR(demo, DemoOp, Maker);
REGISTER_OP_CPU_KERNEL(demo, Kernel);

//--- demo_op.cu
#include "demo.h"

__global__ void AddTo(float* out, const float* x, const float* y) {
  out[0] += x[0] + y[0];
}

struct GpuKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    AddTo<<<1, 1, 0, ctx.cuda_device_context().stream()>>>(
        ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()),
        ctx.Input<Tensor>("X")->data<float>(),
        ctx.Input<Tensor>("Y")->data<float>());
  }
};

REGISTER_OP_CUDA_KERNEL(demo, GpuKernel);
