// A CUDA kernel that allows for more than its operator has: an attribute, a
// second input and SelectedRows.
// RUN: port . -o out
// SHOW: kernels/demo_kernel.h
//--- demo_op.cc
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
  }
};

REGISTER_DEMO(Kernel<float>);
REGISTER_OPERATOR(twin, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(twin, Kernel<float>);
//--- demo_op.cu
#include "demo.h"

template <typename T>
struct GpuKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const int axis = ctx.HasAttr("axis") ? ctx.Attr<int>("axis") : -1;
    const auto* x = ctx.InputVar("X");
    const Tensor& values = x->IsType<fw::SelectedRows>() ? x->Get<fw::SelectedRows>().value() : x->Get<fw::LoDTensor>();
    if (axis < values.dims().size() && ctx.Input<Tensor>("Y") == nullptr)
      ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
  }
};

REGISTER_OP_CUDA_KERNEL(demo, GpuKernel<float>);
REGISTER_OP_CUDA_KERNEL(twin, GpuKernel<float>);
