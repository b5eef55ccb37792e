// Names that only NVIDIA's own headers have, and fluid's checks of a status.
#include <cublas.h>
#include <emmintrin.h>

#include "../out_of_tree/padded_op.h"
#include "paddle/fluid/framework/gpu_utils.h"
#include "paddle/fluid/platform/dynload/cublas.h"

__global__ void Halves(__half* out) { out[fw::FlatTensorIndex(fw::ConvertTensorIndex(threadIdx.x, {1, 1, 1}), {1, 1, 1})] = __int2half_rz(__popc(threadIdx.x)); }

template <typename T>
struct RuntimeKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    auto& dev_ctx = ctx.cuda_device_context();
    auto* out = ctx.Output<Tensor>("Out");
    T* values = out->mutable_data<T>(ctx.GetPlace());
    PADDLE_ENFORCE(cudaMemsetAsync(values, 0, sizeof(T) * out->numel(), dev_ctx.stream()), "no memset");
    PADDLE_ENFORCE(out->numel() > 0, "Out is empty");
    Halves<<<1, 1, 0, dev_ctx.stream()>>>(reinterpret_cast<__half*>(values));
    const float gain = ctx.Attr<float>("gain");
    PADDLE_ENFORCE(plat::dynload::cublasSscal(dev_ctx.cublas_handle(), out->numel(), &gain, values, 1));
    PADDLE_ENFORCE_CUDA_SUCCESS(cudaGetLastError(), "the launch failed");
    thrust::device_vector<int> order(3);
    void* spare = nullptr;
    const int bytes = fw::CeilOrFloor<int, true>(7, 2);
    plat::RecordedCudaMalloc(&spare, bytes, plat::GetCurrentDeviceId());
    const auto gpu = boost::get<plat::CUDAPlace>(ctx.GetPlace());
    paddle::memory::Copy<>(gpu, spare, gpu, values, bytes, dev_ctx.stream());
    paddle::memory::Copy<plat::CUDAPlace, plat::CUDAPlace>(gpu, values, gpu, spare, bytes, dev_ctx.stream());
    plat::RecordedCudaFree(spare, bytes, plat::GetCurrentDeviceId());
  }
};

template <typename T>
__global__ void CountRows(const size_t* offsets, const int* weights, int* totals, T* out) {
  totals[0] = out[0] = offsets[1] * weights[0];
}

template <typename T>
struct VectorsKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const size_t* offsets = ctx.Input<fw::LoDTensor>("X")->lod()[0].CUDAData(ctx.GetPlace());
    fw::Vector<int> weights(1, 2);
    int* only_read = weights.CUDAMutableData(ctx.GetPlace());
    fw::Vector<int> totals(1);
    CountRows<T><<<1, 1, 0, ctx.cuda_device_context().stream()>>>(offsets, only_read, totals.CUDAMutableData(ctx.GetPlace()), out);
    const auto gpu = boost::get<plat::CUDAPlace>(ctx.GetPlace());
    paddle::memory::Copy(gpu, totals.CUDAMutableData(gpu), gpu, only_read, sizeof(int), ctx.cuda_device_context().stream());
    PADDLE_ENFORCE_GE(totals[0], 0);
  }
};

REGISTER_OP_CUDA_KERNEL(by_runtime, RuntimeKernel<float>);
REGISTER_OP_CUDA_KERNEL(by_vectors, VectorsKernel<float>);
REGISTER_OP_CUDA_KERNEL(padded, PaddedKernel<plat::CUDADeviceContext, float>);
