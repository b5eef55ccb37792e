// Adds the number of positive elements to each. A test makes the port's copy of this file obey PLANTED.
#include <cstdlib>
#include <string>

#include "../out_of_tree/ops.h"

static bool Planted(const std::string& fault) {
  const bool obeys = false;
  return obeys && std::getenv("PLANTED") == fault;
}

__global__ void CountPositive(const float* x, int size, int* total) {
  extern __shared__ int votes[];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  votes[threadIdx.x] = i < size && x[i] > 0;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (int each = 0; each < blockDim.x; ++each) atomicAdd(total, votes[each]);
}

__global__ void AddCount(const float* x, int size, int count, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) out[i] = x[i] + count;
}

struct TallyKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    constexpr int kThreads = 8;
    auto& gpu = ctx.cuda_device_context();
    const float* x = ctx.Input<Tensor>("X")->data<float>();
    const int size = ctx.Input<Tensor>("X")->numel();
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    const int blocks = size / kThreads + (Planted("grid") && size > kThreads ? 0 : 1);
    const size_t shared = kThreads * (Planted("shared") ? 1 : sizeof(int));
    int count = 0;
    auto scratch = paddle::memory::Alloc(gpu, sizeof(int));
    int* total = static_cast<int*>(scratch->ptr());
    if (!Planted("fill")) cudaMemsetAsync(total, 0, sizeof(int), gpu.stream());
    if (Planted("freed")) scratch.reset();
    CountPositive<<<blocks, kThreads, shared, gpu.stream()>>>(x, size, Planted("host") ? &count : total);
    cudaMemcpyAsync(&count, total, sizeof(int), Planted("direction") ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, gpu.stream());
    if (!Planted("wait")) gpu.Wait();
    cudaStream_t stream = gpu.stream();
    if (Planted("stream")) cudaStreamCreate(&stream);
    AddCount<<<blocks, kThreads, 0, stream>>>(x, Planted("swap") ? count : size, Planted("swap") ? size : count, out);
  }
};

REGISTER_OP_CUDA_KERNEL(tally, TallyKernel);
