// What CUDA 13 has dropped, a table on the device, and a launcher that no header declares.
#include <thrust/device_ptr.h>
#include <thrust/transform.h>

#include "../out_of_tree/ops.h"
#include "paddle/fluid/framework/eigen.h"
#include "paddle/fluid/platform/cuda_device_guard.h"

void LaunchFill(float* out, cudaStream_t stream);

__constant__ float kSteps[2] = {1, 2};

__global__ void Step(plat::float16* out, const half* in) { out[threadIdx.x] = in[static_cast<int>(kSteps[0])]; }

__global__ void Rectify(plat::float16* out) { if (!Eigen::numext::isnan(out[0])) out[0] = Eigen::numext::maxi(out[0], out[1]); }

struct Negate : thrust::unary_function<float, float> {
  __host__ __device__ float operator()(float value) const { return FLT_EPSILON - value; }
};

struct OldCudaKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const auto place = boost::get<plat::CUDAPlace>(ctx.GetPlace());
    const plat::CUDADeviceGuard guard(place.device);
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(place);
    LaunchFill(out, plat::DeviceContextPool::Instance().GetByPlace(place)->stream());
    Step<<<1, 1>>>(reinterpret_cast<plat::float16*>(out), reinterpret_cast<half*>(out));
    Rectify<<<1, 1>>>(reinterpret_cast<plat::float16*>(out));
    cudaThreadSynchronize();
    const thrust::device_ptr<float> first(out);
    thrust::transform(first, first + 1, first, Negate());
  }
};

REGISTER_OP_CUDA_KERNEL(by_old_cuda, OldCudaKernel);
