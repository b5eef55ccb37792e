// A kernel whose macro is redefined behind it stays a helper.
// RUN: port . -o out
#include "demo.h"

#define STEP 1

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = STEP;
  }
};

#undef STEP
#define STEP 2

REGISTER_DEMO(Kernel<float>);
