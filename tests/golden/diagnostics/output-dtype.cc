// The kernel allocates its output as either of two types.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Tensor* out = ctx.Output<Tensor>("Out");
    if (ctx.Attr<float>("gain") > 0) {
      out->mutable_data<int>(ctx.GetPlace());
    } else {
      out->mutable_data<bool>(ctx.GetPlace());
    }
  }
};

REGISTER_DEMO(Kernel<float>);
