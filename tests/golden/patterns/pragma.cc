// A pragma is repeated around each declaration that it applied to.
// RUN: port . -o out
#include "demo.h"

#pragma pack(push, 1)
struct Packed { char tag; int value; };
#pragma pack(pop)

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = sizeof(Packed);
  }
};

REGISTER_DEMO(Kernel<float>);
