// A .cu.cc file is CUDA code, also where it is only read for a helper.
// RUN: port . -o out --op demo
// SHOW: kernels/funcs/*
#include "demo.h"

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);

//--- clear.h
#include "demo.h"

template <typename Context>
void Clear(const Context& dev_ctx, Tensor* out);

//--- clear.cu.cc
#include "clear.h"

template <typename Context>
void Clear(const Context& dev_ctx, Tensor* out) {
  cudaMemsetAsync(out->mutable_data<float>(dev_ctx.GetPlace()), 0,
                  out->numel() * sizeof(float), dev_ctx.stream());
}
template void Clear(const plat::CUDADeviceContext&, Tensor*);

//--- demo_op.cu
#include "clear.h"

struct GpuKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Clear(ctx.cuda_device_context(), ctx.Output<Tensor>("Out"));
  }
};

REGISTER_OP_CUDA_KERNEL(demo, GpuKernel);
