#include "../out_of_tree/ops.h"
#include "paddle/fluid/platform/cudnn_helper.h"

static_assert(CUBLAS_COMPUTE_32F != 0, "The stand-in for cuBLAS lacks this name.");

template <typename T>
struct CudnnKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    plat::ScopedTensorDescriptor tensor;
    plat::ScopedActivationDescriptor relu;
    auto shape = tensor.descriptor<T>(plat::DataLayout::kNCHW, fw::vectorize<int>(x->dims()));
    auto& dev_ctx = ctx.cuda_device_context();
    plat::ScopedRNNDescriptor network;
    plat::ScopedRNNTensorDescriptor sequences;
    plat::ScopedDropoutDescriptor dropout;
    if (plat::CudnnVersion() >= 7201) sequences.descriptor<T>(2, 1, 3, true, {2});
    dropout.descriptor(dev_ctx.cudnn_handle(), ctx.GetPlace(), false, 0.5, nullptr, 0, 0);
    auto workspace = dev_ctx.cudnn_workspace_handle();
    workspace.RunFunc([&](void*) {
      CUDNN_ENFORCE(plat::dynload::cudnnActivationForward(
          dev_ctx.cudnn_handle(), relu.descriptor<T>("relu"), plat::CudnnDataType<T>::kOne(), shape,
          x->data<T>(), plat::CudnnDataType<T>::kZero(), shape, out));
    }, 0);
  }
};

REGISTER_OP_CUDA_KERNEL(by_cudnn, CudnnKernel<float>, CudnnKernel<double>);
