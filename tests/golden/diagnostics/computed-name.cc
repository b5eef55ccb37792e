// A slot's name is only known at run time.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.Input<Tensor>(std::to_string(rand()))->numel();
  }
};

REGISTER_DEMO(Kernel<float>);
