#include <curand_kernel.h>

#include "../out_of_tree/ops.h"
#include "paddle/fluid/framework/generator.h"

__global__ void Pick(const float* x, const int* rows, int width, float gain, float* out) {
  __shared__ int row;
  if (threadIdx.x == 0) row = rows[blockIdx.x];
  __syncthreads();
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[blockIdx.x * width + i] = gain * x[row * width + i];
}

__global__ void PutBack(const float* grad, const int* rows, int width, float gain, float* sums) {
  for (int i = threadIdx.x; i < width; i += blockDim.x)
    atomicAdd(sums + rows[blockIdx.x] * width + i, gain * grad[blockIdx.x * width + i]);
}

__global__ void Sprinkle(const float* x, int size, uint64_t seed, uint64_t offset, float* out) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, threadIdx.x, offset, &state);
  for (int i = threadIdx.x; i < size; i += blockDim.x) out[i] = x[i] + curand_uniform(&state);
}

struct PickKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    PADDLE_ENFORCE(plat::is_gpu_place(ctx.GetPlace()), "Use a GPU.");
    const Tensor& x = *ctx.Input<Tensor>("X");
    const Tensor& rows = *ctx.Input<Tensor>("Rows");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    Pick<<<rows.numel(), 4, 0, ctx.cuda_device_context().stream()>>>(
        x.data<float>(), rows.data<int>(), x.dims()[1], ctx.Attr<float>("gain"), out);
  }
};

struct PickGradKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Tensor& rows = *ctx.Input<Tensor>("Rows");
    Tensor* sums = ctx.Output<Tensor>(fw::GradVarName("X"));
    float* start = sums->mutable_data<float>(ctx.GetPlace());
    cudaMemset(start, 0, sums->numel() * sizeof(float));
    PutBack<<<rows.numel(), 4>>>(ctx.Input<Tensor>(fw::GradVarName("Out"))->data<float>(), rows.data<int>(),
                                 sums->dims()[1], ctx.Attr<float>("gain"), start);
  }
};

struct SprinkleKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Tensor& x = *ctx.Input<Tensor>("X");
    const auto start = fw::GetDefaultCUDAGenerator(0)->IncrementOffset(x.numel());
    Sprinkle<<<1, 4>>>(x.data<float>(), x.numel(), start.first, start.second,
                       ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()));
  }
};

REGISTER_OP_CUDA_KERNEL(pick, PickKernel);
REGISTER_OP_CUDA_KERNEL(pick_grad, PickGradKernel);
REGISTER_OP_CUDA_KERNEL(sprinkle, SprinkleKernel);
