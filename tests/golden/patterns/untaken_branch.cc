// Plain code under an #if that was not taken is carried as text. Code that
// needs an edit becomes an #error.
// RUN: port . -o out
#include "demo.h"

#ifdef WIDE
int Width() { return 8; }
#else
int Width() { return 4; }
#endif

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Width();
#ifdef TRACE
    out[0] += ctx.Attr<float>("gain");
#endif
  }
};

REGISTER_DEMO(Kernel<float>);
