// A macro of another file reads an attribute.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"
#include "gain.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = GAIN;
  }
};

REGISTER_DEMO(Kernel<float>);
//--- gain.h
#define GAIN ctx.Attr<float>("gain") + 1
