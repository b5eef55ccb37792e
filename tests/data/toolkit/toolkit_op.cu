// The libraries and framework calls of a CUDA kernel from the time of CUDA 10.
#include <thrust/device_vector.h>
#include <thrust/sort.h>

#include "cub/cub.cuh"
#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/platform/cuda_device_function.h"
#include "paddle/fluid/platform/dynload/cublas.h"
#include "paddle/fluid/platform/gpu_info.h"
#include "paddle/fluid/platform/gpu_launch_config.h"

DECLARE_bool(cudnn_deterministic);

namespace paddle {
namespace operators {

class SameShapeOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

class SameShapeMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "Sequences.");
    AddOutput("Out", "As large as X.");
    AddComment("A fixture.");
  }
};

HOSTDEVICE inline float Times(float a, float b) { return a * b; }
__device__ __forceinline__ bool IsFirstLane() { return cub::LaneId() == 0; }

struct Square {
  __host__ __device__ float operator()(float value) const { return Times(value, value); }
};

__global__ void AddOffsets(const size_t* lod, framework::Array<int, 2> sizes, float* out) {
  __shared__ cub::BlockReduce<float, 32>::TempStorage storage;
  const float own = threadIdx.x < sizes[0] ? lod[threadIdx.x] : 0;
  const float total = cub::BlockReduce<float, 32>(storage).Reduce(own, cub::Sum());
  if (IsFirstLane()) out[0] += total + sizes[1];
}

class MedleyKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::LoDTensor>("X");
    float* out = ctx.Output<framework::LoDTensor>("Out")->mutable_data<float>(ctx.GetPlace());
    auto& gpu = ctx.cuda_device_context();
    const int count = x->numel();

#if CUDA_VERSION >= 8000
    gpu.CublasCall([&](cublasHandle_t handle) {
      PADDLE_ENFORCE_CUDA_SUCCESS(platform::dynload::cublasScopy(handle, count, x->data<float>(), 1, out, 1));
    });
#else
    platform::TooOld();
#endif
    thrust::sort(thrust::device_pointer_cast(out), thrust::device_pointer_cast(out + count));
    if (thrust::count(thrust::device, out, out + count, 0.f) == count) return;

    cub::TransformInputIterator<float, Square, const float*> squares(x->data<float>(), Square());
    size_t bytes = 0;
    cub::DeviceReduce::Sum(nullptr, bytes, squares, out, count, gpu.stream());
    auto scratch = memory::AllocShared(ctx.GetPlace(), bytes);
    cub::DeviceReduce::Sum(scratch->ptr(), bytes, squares, out, count, gpu.stream());

    auto generator = framework::GetDefaultCUDAGenerator(platform::GetCurrentDeviceId());
    framework::Array<int, 2> sizes;
    const framework::Vector<size_t> offsets = x->lod().at(0);
    sizes[0] = FLAGS_cudnn_deterministic ? 1 : offsets.size();
    sizes[1] = generator->GetIsInitPy() ? generator->IncrementOffset(1).second : 0;
    const platform::GpuLaunchConfig one_block = platform::GetGpuLaunchConfig1D(gpu, 1);
    const int blocks = std::min(one_block.block_per_grid.x, gpu.GetCUDAMaxGridDimSize().x);
    framework::Tensor on_host;
    framework::TensorCopySync(*x, platform::CPUPlace(), &on_host);
    const int threads = std::min(32, platform::RoundToPowerOfTwo(count));
    AddOffsets<<<blocks, threads, 0, gpu.stream()>>>(offsets.CUDAData(ctx.GetPlace()), sizes, out);
  }
};

class KeepsACopyKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    framework::Vector<size_t> offsets = ctx.Input<framework::LoDTensor>("X")->lod().at(0);
    size_t* lod = offsets.CUDAMutableData(ctx.GetPlace());
    cudaMemset(lod, 0, sizeof(size_t));
    float* out = ctx.Output<framework::LoDTensor>("Out")->mutable_data<float>(ctx.GetPlace());
    AddOffsets<<<1, 32>>>(lod, framework::Array<int, 2>(1, 0), out);
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OP_WITHOUT_GRADIENT(medley, ops::SameShapeOp, ops::SameShapeMaker);
REGISTER_OP_CUDA_KERNEL(medley, ops::MedleyKernel);
REGISTER_OP_WITHOUT_GRADIENT(keeps_a_copy, ops::SameShapeOp, ops::SameShapeMaker);
REGISTER_OP_CUDA_KERNEL(keeps_a_copy, ops::KeepsACopyKernel);
