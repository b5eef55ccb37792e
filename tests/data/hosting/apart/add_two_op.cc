// It was a library of its own, and its neighbour defines the same names otherwise.
#include "../common.h"

inline __attribute__((noinline)) float Increment() { return 2; }

struct AddKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    ctx.scope().NewScope();
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<float>()[i] + Increment();
  }
};

REGISTER_OP_WITHOUT_GRADIENT(add_two, LikeXOp, GainMaker);
REGISTER_OP_CPU_KERNEL(add_two, AddKernel);
