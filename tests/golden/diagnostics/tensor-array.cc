// The branch for tensor arrays is left out.
// RUN: port . -o out
// SHOW: kernels/cpu/*
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    if (ctx.InputVar("X")->IsType<fw::LoDTensorArray>()) {
      out[0] = ctx.Input<fw::LoDTensorArray>("X")->size();
    } else {
      out[0] = 1;
    }
  }
};

REGISTER_DEMO(Kernel<float>);
