// A supplied definition serves a CPU kernel and a CUDA kernel in one port.
// RUN: port . -o out
// SHOW: kernels/*_kernel.h
#include "kernel.h"

REGISTER_DEMO(Kernel<plat::CPUDeviceContext>);

//--- demo_op.cu
#include "kernel.h"

REGISTER_OP_CUDA_KERNEL(demo, Kernel<plat::CUDADeviceContext>);

//--- kernel.h
#pragma once
#include "demo.h"

namespace paddle::operators::math {

template <typename DeviceContext, typename T>
class CrossEntropyFunctor {
 public:
  void operator()(const DeviceContext& context, Tensor* out, const Tensor* prob,
                  const Tensor* labels, bool soft, int ignored, int classes);
};

template <typename DeviceContext, typename T>
struct ColwiseSum {
  void operator()(const DeviceContext& context, const Tensor& in, Tensor* out);
};

}  // namespace paddle::operators::math

template <typename Context>
struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    namespace math = paddle::operators::math;
    const Context& device = ctx.device_context<Context>();
    const Tensor* x = ctx.Input<Tensor>("X");
    Tensor* out = ctx.Output<Tensor>("Out");
    out->mutable_data<float>(ctx.GetPlace());
    math::CrossEntropyFunctor<Context, float>()(device, out, x, x, true, -1, 1);
    math::ColwiseSum<Context, float>()(device, *x, out);
  }
};
