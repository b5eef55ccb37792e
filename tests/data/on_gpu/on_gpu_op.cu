// CUDA kernels whose faults and noise only a real GPU shows.
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/platform/cuda_primitives.h"

namespace paddle {
namespace operators {

class LikeXOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

class LikeXMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "Numbers.");
    AddOutput("Out", "As large as X.");
    AddComment("A fixture.");
  }
};

enum class Work { kDouble, kTriple, kHalve, kOverrun, kRace };

// The test plants a fault in each of the first three.
template <Work kWork>
__global__ void Apply(const float* x, int count, float* out) {
  CUDA_KERNEL_LOOP(i, count) {
    if (kWork == Work::kDouble) out[i] = 2 * x[i];
    if (kWork == Work::kTriple) out[i] = 3 * x[i];
    if (kWork == Work::kHalve) out[i] = x[i] / 2;
    if (kWork == Work::kOverrun) out[i] = out[count == 3 ? 3 : i] = x[i];
  }
  if (kWork == Work::kRace) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    platform::CudaAtomicAdd(out, fabsf(x[thread % count]) / (thread % 7 + 1));
  }
}

template <Work kWork>
class ApplyKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    float* out = ctx.Output<framework::Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    const int count = x->numel();
    cudaMemset(out, 0, count * sizeof(float));
    // CUDA refuses this launch for an empty tensor.
    Apply<kWork><<<std::min(count, 16), 64>>>(x->data<float>(), count, out);
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OP_WITHOUT_GRADIENT(doubles, ops::LikeXOp, ops::LikeXMaker);
REGISTER_OP_CUDA_KERNEL(doubles, ops::ApplyKernel<ops::Work::kDouble>);
REGISTER_OP_WITHOUT_GRADIENT(triples, ops::LikeXOp, ops::LikeXMaker);
REGISTER_OP_CUDA_KERNEL(triples, ops::ApplyKernel<ops::Work::kTriple>);
REGISTER_OP_WITHOUT_GRADIENT(halves, ops::LikeXOp, ops::LikeXMaker);
REGISTER_OP_CUDA_KERNEL(halves, ops::ApplyKernel<ops::Work::kHalve>);
REGISTER_OP_WITHOUT_GRADIENT(overruns, ops::LikeXOp, ops::LikeXMaker);
REGISTER_OP_CUDA_KERNEL(overruns, ops::ApplyKernel<ops::Work::kOverrun>);
REGISTER_OP_WITHOUT_GRADIENT(races, ops::LikeXOp, ops::LikeXMaker);
REGISTER_OP_CUDA_KERNEL(races, ops::ApplyKernel<ops::Work::kRace>);
