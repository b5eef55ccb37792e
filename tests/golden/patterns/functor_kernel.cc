// A registered functor is carried, and called.
// RUN: port . -o out
#include "demo.h"

struct Functor {
  void operator()(const fw::ExecutionContext& ctx) const {
    ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace())[0] = 1;
  }
};

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL_FUNCTOR(demo, float, Functor, double, Functor);
