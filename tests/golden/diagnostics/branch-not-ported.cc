// A branch that no parse took uses the context.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
#ifdef TRACE
    out[0] = ctx.Attr<float>("gain");
#endif
  }
};

REGISTER_DEMO(Kernel<float>);
