// A header sets a macro for one that it includes, and then declares more.
// RUN: port . -o out
#include "demo.h"
#include "outer.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Outer();
  }
};

REGISTER_DEMO(Kernel<float>);

//--- outer.h
#define WIDTH 4
#include "inner.h"
inline int Outer() { return Inner(); }

//--- inner.h
inline int Inner() { return WIDTH; }
