// A variable that one kernel alone uses is carried, and a flag becomes its
// default.
// RUN: port . -o out
#include "demo.h"

static int calls = 0;

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ++calls + paddle::FLAGS_inner_op_parallelism;
  }
};

REGISTER_DEMO(Kernel<float>);
