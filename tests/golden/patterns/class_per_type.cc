// Different classes for different element types.
// RUN: port . -o out
#include "demo.h"

template <typename T>
struct RealKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0.5;
  }
};

template <typename T>
struct WholeKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 1;
  }
};

REGISTER_DEMO(RealKernel<float>, RealKernel<double>, WholeKernel<int>);
