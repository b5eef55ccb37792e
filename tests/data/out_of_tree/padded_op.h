#pragma once
#include "copied/helpers.h"
#include "ops.h"

// X between one row of the gain and one of ones.
template <typename DeviceContext, typename T>
struct PaddedKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    namespace math = paddle::operators::math;
    auto& dev_ctx = ctx.template device_context<DeviceContext>();
    const Tensor& x = *ctx.Input<Tensor>("X");
    fw::DDim row = x.dims();
    row[0] = 1;
    Tensor before, after;
    before.mutable_data<T>(row, ctx.GetPlace());
    after.mutable_data<T>(row, ctx.GetPlace());
    math::set_constant(dev_ctx, &before, ctx.Attr<float>("gain"));
    math::SetConstant<DeviceContext, T>()(dev_ctx, &after, 1);
    auto* out = ctx.Output<Tensor>("Out");
    out->mutable_data<T>(ctx.GetPlace());
    math::ConcatFunctor<DeviceContext, T>()(dev_ctx, {before, x, after}, 0, out);
  }
};
