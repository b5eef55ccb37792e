#include "../out_of_tree/ops.h"

struct ScaleKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Tensor& x = *ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x.numel(); ++i) out[i] = x.data<float>()[i] * ctx.Attr<float>("gain");
  }
};

REGISTER_OPERATOR(tally, SameShapeOp, GainMaker);
REGISTER_OPERATOR(racy, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_ptx, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_solver, SameShapeOp, GainMaker);
REGISTER_OPERATOR(by_thrust, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(by_ptx, ScaleKernel);
// Its CUDA kernel computes something else.
REGISTER_OP_CPU_KERNEL(racy, ScaleKernel);
