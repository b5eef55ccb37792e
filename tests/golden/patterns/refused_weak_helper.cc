// The linker chooses the definition.
// RUN: port . -o out
#include "demo.h"

__attribute__((weak)) int Value() { return 1; }

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Value();
  }
};

REGISTER_DEMO(Kernel<float>);
