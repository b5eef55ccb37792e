// The whole port of a plain operator.
// RUN: port . -o out
// SHOW: kernels/*
// SHOW: infermeta/*
// SHOW: compat/*
// SHOW: *.yaml
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    // Scales each element.
    const auto* x = ctx.Input<Tensor>("X");
    const T gain = ctx.Attr<float>("gain");
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] * gain;
  }
};

REGISTER_DEMO(Kernel<float>, Kernel<double>);
