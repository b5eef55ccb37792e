// PD_REGISTER_STRUCT_KERNEL with a class that is no OpKernel.
// RUN: port . -o out
#include "demo.h"

template <typename T, typename Context>
struct Kernel {
  void operator()(const fw::ExecutionContext& ctx) const {
    ctx.Output<phi::DenseTensor>("Out")->mutable_data<T>(ctx.GetPlace())[0] = ctx.Attr<float>("gain");
  }
};

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
PD_REGISTER_STRUCT_KERNEL(demo, CPU, ALL_LAYOUT, Kernel, float, double) {}
