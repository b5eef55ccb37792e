// A ported kernel in a package takes no SelectedRows.
// RUN: port . -o out --target paddle --host never
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.Input<fw::SelectedRows>("X")->height();
  }
};

REGISTER_DEMO(Kernel<float>);
