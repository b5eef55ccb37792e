// The only kernel only throws.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    PADDLE_THROW(plat::errors::Unimplemented("It needs a GPU."));
  }
};

REGISTER_DEMO(Kernel<float>);
