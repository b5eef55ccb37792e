// An initialiser sets a library up.
// RUN: port . -o out
#include "demo.h"

static int seeded = (srand(7), 0);

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = rand();
  }
};

REGISTER_DEMO(Kernel<float>);
