// A port in place adds its files to the build.
// RUN: port . --in-place
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

struct Op : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->ShareDim("X", "Out");
  }
};

REGISTER_OPERATOR(demo, Op, DemoMaker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);

//--- CMakeLists.txt
add_library(ops demo_op.cc)
