// A specialisation of one of fluid's templates.
// RUN: port . -o out
#include "demo.h"
#include "paddle/fluid/framework/eigen.h"

struct Pair { int a, b; };
template <>
struct paddle::framework::EigenVector<Pair> { static constexpr int kSize = 2; };

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = fw::EigenVector<Pair>::kSize + Pair{}.a;
  }
};

REGISTER_DEMO(Kernel<float>);
