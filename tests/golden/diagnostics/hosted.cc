// What cannot be ported goes into a package as it is.
// RUN: scan . --target paddle
// RUN: port . -o out --target paddle
// SHOW: package/hosted/sources.cmake
#include "demo.h"
#include "gflags/gflags.h"

DECLARE_string(counter);

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.scope().FindVar(FLAGS_counter) != nullptr;
  }
};

REGISTER_DEMO(Kernel<float>);

//--- flags.cc
#include "gflags/gflags.h"

DEFINE_string(counter, "step", "");
