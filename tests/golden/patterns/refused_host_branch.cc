// `Clear` would take its branch for the CPU, so the CUDA kernel that reaches it
// is neither ported nor hosted. Another function of that file costs nothing.
// RUN: port . -o out --target paddle
// SHOW: nothing
#include "demo.h"
#include "helpers.h"

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Prepare(ctx.Output<Tensor>("Out"));
  }
};

REGISTER_DEMO(Kernel);
REGISTER_OPERATOR(other, DemoOp, DemoMaker);

//--- helpers.h
#include "demo.h"

void Prepare(Tensor* out);
int Blocks(int count);

//--- helpers.cc
#include "helpers.h"

static void Clear(Tensor* out) {
#ifdef PADDLE_WITH_CUDA
  out->mutable_data<float>(out->place());
#else
  out->mutable_data<float>(plat::CPUPlace());
#endif
}

void Prepare(Tensor* out) { Clear(out); }

int Blocks(int count) {
#if defined(PADDLE_WITH_CUDA) && defined(PADDLE_WITH_NCCL)
  count *= 2;
#endif
  return count;
}

//--- demo_op.cu
#include "helpers.h"

__global__ void Mark(float* out) { out[blockIdx.x] = 1; }

struct GpuKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Prepare(ctx.Output<Tensor>("Out"));
  }
};

struct OtherKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Tensor* out = ctx.Output<Tensor>("Out");
    Mark<<<Blocks(out->numel()), 1, 0, ctx.cuda_device_context().stream()>>>(
        out->mutable_data<float>(ctx.GetPlace()));
  }
};

REGISTER_OP_CUDA_KERNEL(demo, GpuKernel);
REGISTER_OP_CUDA_KERNEL(other, OtherKernel);
