// One of fluid's names has no row in the table.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    fw::Scope scope;
    out[0] = 0;
  }
};

REGISTER_DEMO(Kernel<float>);
