// A specialisation for an XPU place is left out.
// RUN: port . -o out
#include "demo.h"

template <typename Place>
int Lanes() { return 1; }
template <>
int Lanes<plat::XPUPlace>() { return 64; }

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Lanes<plat::CPUPlace>();
  }
};

REGISTER_DEMO(Kernel<float>);
