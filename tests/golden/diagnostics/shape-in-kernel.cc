// InferShape reads the LoD.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

struct Op : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    int64_t rows = -1;
    if (ctx->IsRuntime()) {
      auto* x = boost::get<fw::Variable*>(ctx->GetInputVarPtrs("X")[0]);
      rows = x->Get<fw::LoDTensor>().lod()[0].size() - 1;
    }
    ctx->SetOutputDim("Out", {rows});
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_OPERATOR(demo, Op, DemoMaker);
REGISTER_OP_CPU_KERNEL(demo, Kernel<float>);
