// Device code stays as it is, and gets the headers that it uses.
// RUN: port . -o out
#include "demo.h"

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);

//--- demo_op.cu
#include "demo.h"
#include <thrust/fill.h>

template <typename T>
__global__ void Add(T* out, const size_t* offsets) {
  out[threadIdx.x] += offsets[0];
}

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    thrust::fill(thrust::device, out, out + 4, T(0));
    fw::Vector<size_t> offsets = {0, 4};
    Add<<<1, 4, 0, ctx.cuda_device_context().stream()>>>(
        out, offsets.CUDAData(ctx.GetPlace()));
  }
};

REGISTER_OP_CUDA_KERNEL(demo, Kernel<float>);
