#include "../out_of_tree/ops.h"

// The first thread may write the next element before the others have read this one.
__global__ void Broadcast(const float* x, int size, float* out) {
  __shared__ float chosen;
  for (int i = 0; i < size; ++i) {
    if (threadIdx.x == 0) chosen = x[i];
    __syncthreads();
    const float seen = chosen;
    if (threadIdx.x == i % blockDim.x) out[i] = seen;
  }
}

__global__ void NameLanes(const float* x, int size, float* out) {
  int lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  for (int i = threadIdx.x; i < size; i += blockDim.x) out[i] = x[i] + lane;
}

template <bool kRaces>
struct OneBlockKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Tensor& x = *ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    (kRaces ? Broadcast : NameLanes)<<<1, 4>>>(x.data<float>(), x.numel(), out);
  }
};

REGISTER_OP_CUDA_KERNEL(racy, OneBlockKernel<true>);
REGISTER_OP_CUDA_KERNEL(by_ptx, OneBlockKernel<false>);
