#include "padded_op.h"

struct PaddedOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("X");
    PADDLE_ENFORCE_GT(dims.size(), 0, "X needs an axis.");
    if (dims[0] >= 0) dims[0] += 2;
    ctx->SetOutputDim("Out", dims);
  }
};

REGISTER_OPERATOR(padded, PaddedOp, GainMaker);
REGISTER_OP_CPU_KERNEL(padded, PaddedKernel<plat::CPUDeviceContext, float>, PaddedKernel<plat::CPUDeviceContext, int>);
