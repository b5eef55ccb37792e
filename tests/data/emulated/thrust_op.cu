// Thrust's containers, algorithms and random numbers around a kernel, and cuRAND inside it.
#include <curand_kernel.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include "../out_of_tree/ops.h"

struct Noise {
  __host__ __device__ float operator()(int position) const {
    thrust::minstd_rand engine(7);
    engine.discard(position);
    return thrust::uniform_real_distribution<float>(0, 1)(engine);
  }
};

__global__ void AddNoise(const float* noise, int size, float* out) {
  curandStatePhilox4_32_10_t state;
  curand_init(7, threadIdx.x, 0, &state);
  for (int i = threadIdx.x; i < size; i += blockDim.x) out[i] += noise[i] * curand_uniform(&state);
}

struct ThrustKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Tensor& x = *ctx.Input<Tensor>("X");
    const int size = x.numel();
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    auto stream = ctx.cuda_device_context().stream();
    const auto first = thrust::device_pointer_cast(x.data<float>());
    thrust::device_vector<float> values(first, first + size);
    values.push_back(ctx.Attr<float>("gain"));
    values[0] = values[size] + 1;
    thrust::inclusive_scan(thrust::cuda::par.on(stream), values.begin(), values.end() - 1, out);
    thrust::device_vector<int> order(size, 1);
    thrust::exclusive_scan(order.begin(), order.end(), order.begin());
    thrust::sort(thrust::device, order.begin(), order.end(), thrust::greater<int>());
    thrust::transform(order.begin(), order.end(), values.begin(), Noise());
    AddNoise<<<1, 4, 0, stream>>>(thrust::raw_pointer_cast(values.data()), size, out);
  }
};

REGISTER_OP_CUDA_KERNEL(by_thrust, ThrustKernel);
