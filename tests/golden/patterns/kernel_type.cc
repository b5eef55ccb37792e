// The sources of the kernel's type, and an input that is never moved.
// RUN: port . -o out
// SHOW: kernels/cpu/*
// SHOW: infermeta/*.cc
// SHOW: ops.yaml
#include "demo.h"

struct Maker : DemoMaker {
  void Make() override {
    DemoMaker::Make();
    AddAttr<int>("dtype", "").SetDefault(-1);
    AddInput("Count", "");
  }
};

struct Op : DemoOp {
  using DemoOp::DemoOp;
  fw::OpKernelType GetExpectedKernelType(
      const fw::ExecutionContext& ctx) const override {
    const int dtype = ctx.Attr<int>("dtype");
    return fw::OpKernelType(
        dtype >= 0 ? static_cast<fw::proto::VarType::Type>(dtype)
                   : IndicateVarDataType(ctx, "X"),
        ctx.GetPlace());
  }
  fw::OpKernelType GetKernelTypeForVar(
      const std::string& name, const Tensor& tensor,
      const fw::OpKernelType& expected) const override {
    if (name == "Count") return expected;
    return fw::OpKernelType(expected.data_type_, tensor.place());
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.Input<Tensor>("Count")->data<int>()[0];
  }
};

REGISTER_OPERATOR(demo, Op, Maker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
