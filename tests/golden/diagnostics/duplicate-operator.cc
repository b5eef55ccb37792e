// Two files register the operator.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_DEMO(Kernel<float>);

//--- other_op.cc
#include "demo.h"
REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
