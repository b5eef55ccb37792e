// A package rejects the name of a layout that fluid rejected while it chose the
// kernel, though the kernel never reads it.
// RUN: port . -o out --target paddle
// SHOW: package/checks/*.cc
#include "demo.h"

struct LaidOutOp : DemoOp {
  using DemoOp::DemoOp;
  fw::OpKernelType GetExpectedKernelType(
      const fw::ExecutionContext& ctx) const override {
    auto layout = fw::StringToDataLayout(ctx.Attr<std::string>("format"));
    return fw::OpKernelType(IndicateVarDataType(ctx, "X"), ctx.GetPlace(),
                            layout);
  }
};

struct LaidOutMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<std::string>("format", "").SetDefault("AnyLayout");
    AddComment("");
  }
};

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace())[0] = 1;
  }
};

REGISTER_OPERATOR(demo, LaidOutOp, LaidOutMaker);
REGISTER_OP_CPU_KERNEL(demo, Kernel);
