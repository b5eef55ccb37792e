// An #include inside a declaration.
// RUN: port . -o out
#include "demo.h"

const int kRows[] = {
#include "rows.inc"
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = kRows[0];
  }
};

REGISTER_DEMO(Kernel<float>);

//--- rows.inc
1, 2, 3
