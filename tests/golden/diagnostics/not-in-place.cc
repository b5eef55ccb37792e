// Which of the macro's definitions is in force depends on the build.
// RUN: port . --in-place
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

#ifdef WITH_DOUBLES
#define REGISTER_ALL() REGISTER_DEMO(Kernel<float>, Kernel<double>)
#else
#define REGISTER_ALL() REGISTER_DEMO(Kernel<float>)
#endif
REGISTER_ALL();
