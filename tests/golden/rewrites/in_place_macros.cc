// One of the operators that a list of macro calls registers moves, and the kernel that they share stays.
// RUN: port . --in-place --op twice --only kernel
// RUN: port . --in-place --op thrice --only kernel
// SHOW: nothing
#include "demo.h"

template <typename T, int kFactor>
struct ScaleKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = kFactor * ctx.Input<Tensor>("X")->data<T>()[0];
  }
};

#define FOR_EACH_FACTOR(apply) \
  apply(twice, 2, "a \"doubled\" X"); \
  apply(thrice, 3, a tripled X)

#define REGISTER_SCALE(name, factor, comment)         \
  const char* name##_comment = #comment;              \
  REGISTER_OPERATOR(name, DemoOp, DemoMaker);         \
  REGISTER_OP_CPU_KERNEL(name, ScaleKernel<float, factor>)

FOR_EACH_FACTOR(REGISTER_SCALE);
#undef REGISTER_SCALE
