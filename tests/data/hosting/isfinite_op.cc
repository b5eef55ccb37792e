// Paddle 3 has no operator of this name, but a kernel.
#include <cmath>

#include "common.h"

struct IsFiniteKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    bool* out = ctx.Output<Tensor>("Out")->mutable_data<bool>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = std::isfinite(x->data<float>()[i]);
  }
};

REGISTER_OP_WITHOUT_GRADIENT(isfinite, LikeXOp, GainMaker);
REGISTER_OP_CPU_KERNEL(isfinite, IsFiniteKernel);
