// Kernels that the CPU and the GPU share, though not every line of them.
#pragma once

#include "paddle/fluid/framework/op_registry.h"

#ifdef __NVCC__
#include <thrust/device_vector.h>
#endif

namespace paddle {
namespace operators {

using Tensor = framework::Tensor;

template <typename DeviceContext, typename T>
class StagedKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
#ifdef __NVCC__
    thrust::device_vector<int> staging(1);
#endif
    framework::TensorCopySync(*ctx.Input<Tensor>("X"), ctx.GetPlace(), ctx.Output<Tensor>("Out"));
  }
};

template <typename T>
class ChosenKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    const char* name = ctx.Input<Tensor>("X")->numel() > 1 ? "many" : "one";
    framework::TensorFromVector(std::vector<T>{ctx.Attr<float>(name)}, ctx.device_context(), ctx.Output<Tensor>("Out"));
  }
};

template <typename DeviceContext>
class BlankKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override { ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()); }
};

}  // namespace operators
}  // namespace paddle
