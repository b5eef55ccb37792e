// The runtime lacks a header of the framework's.
// RUN: port . -o out -I .
// SHOW: nothing
#include "demo.h"
#include "paddle/fluid/platform/lanes.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = kLanes;
  }
};

REGISTER_DEMO(Kernel<float>);

//--- paddle/fluid/platform/lanes.h
constexpr int kLanes = 4;
