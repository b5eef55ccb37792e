// A flag that another file defines is shared state, and no missing helper.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

DECLARE_int32(demo_gain);

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = FLAGS_demo_gain;
  }
};

REGISTER_DEMO(Kernel<float>);

//--- flags.cc
#include "demo.h"

DEFINE_int32(demo_gain, 2, "");
