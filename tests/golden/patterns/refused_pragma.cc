// A pragma that cannot be carried.
// RUN: port . -o out
#include "demo.h"

#pragma scalar_storage_order big-endian
struct Word { int value; };

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Word{1}.value;
  }
};

REGISTER_DEMO(Kernel<float>);
