// A helper of Paddle's library that the user has no source for is supplied.
// RUN: port . -o out
// SHOW: kernels/funcs/set_constant.cc
#include "demo.h"
#include "math_function.h"

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    auto* out = ctx.Output<Tensor>("Out");
    out->mutable_data<float>(ctx.GetPlace());
    paddle::operators::math::set_constant(ctx.device_context(), out, 1);
  }
};

REGISTER_DEMO(Kernel);
//--- math_function.h
namespace paddle { namespace operators { namespace math {
void set_constant(const platform::DeviceContext& context, framework::Tensor* tensor, float value);
} } }
