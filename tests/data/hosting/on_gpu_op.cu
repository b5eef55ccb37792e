// halve: Out = gain * X / 2. It only has a CUDA kernel, which works in a scope.
#include "common.h"

namespace {

__global__ void Scale(const float* x, int size, float factor, float* out) {
  for (int i = threadIdx.x; i < size; i += blockDim.x) out[i] = factor * x[i];
}

struct HalveKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const Tensor& x = *ctx.Input<Tensor>("X");
    float* halves = ctx.scope().NewScope().Var("halves")->GetMutable<fw::LoDTensor>()->mutable_data<float>(x.dims(), ctx.GetPlace());
    Scale<<<1, 4>>>(x.data<float>(), x.numel(), 0.5f, halves);
    Scale<<<1, 4>>>(halves, x.numel(), ctx.Attr<float>("gain"), ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()));
  }
};

}  // namespace

REGISTER_OPERATOR(halve, LikeXOp, GainMaker);
REGISTER_OP_CUDA_KERNEL(halve, HalveKernel);
