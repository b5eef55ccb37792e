// Helpers of one name from two headers are set apart.
// RUN: port . -o out
#include "demo.h"
#include "one.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Value();
  }
};

REGISTER_DEMO(Kernel<float>);

//--- one.h
inline int Value() { return 1; }

//--- two.h
inline int Value() { return 2; }

//--- other_op.cc
#include "demo.h"
#include "two.h"

template <typename T>
struct OtherKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Value();
  }
};

REGISTER_OPERATOR(other, DemoOp, DemoMaker);
REGISTER_OP_CPU_KERNEL(other, OtherKernel<float>);
