// An initialiser goes with the variable that it writes.
// RUN: port . -o out
#include "demo.h"

static int table[2];
static int Fill() { return table[1] = 7; }
static int filled = Fill();

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = table[1];
  }
};

REGISTER_DEMO(Kernel<float>);
