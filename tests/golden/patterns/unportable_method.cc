// A method that cannot be ported is left out of its class.
// RUN: port . -o out
#include "demo.h"

struct Tools {
  int One() const { return 1; }
  bool Has(const fw::Scope& scope) const { return scope.FindVar("v"); }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Tools().One();
  }
};

REGISTER_DEMO(Kernel<float>);
