// Macros keep their order, and NDEBUG precedes all includes.
// RUN: port . -o out
#define NDEBUG
#include <cassert>
#include "demo.h"

#define STEP 1
int First() { return STEP; }
#undef STEP
#define STEP 2

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    assert(false);
    out[0] = First() + STEP;
  }
};

REGISTER_DEMO(Kernel<float>);
