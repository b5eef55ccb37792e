// Example operators for fluid2phi, written the old way on purpose.

#pragma once

#include <cmath>

#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/platform/for_range.h"

namespace paddle {
namespace operators {

using Tensor = framework::Tensor;

// Close to x near zero, and never beyond the limit.
template <typename T>
struct SoftClipFunctor {
  HOSTDEVICE void operator()(size_t i) const {
    const T clipped = x[i] / sqrt(1 + (x[i] / limit) * (x[i] / limit));
    out[i] = gain != nullptr ? clipped * gain[i % width] : clipped;
  }

  const T* x;
  const T* gain;
  T limit;
  int64_t width;
  T* out;
};

template <typename T>
struct SoftClipGradFunctor {
  HOSTDEVICE void operator()(size_t i) const {
    const T spread = 1 + (x[i] / limit) * (x[i] / limit);
    const T slope = static_cast<T>(1.0) / (spread * sqrt(spread));
    dx[i] = dout[i] * slope * (gain != nullptr ? gain[i % width] : 1);
  }

  const T* x;
  const T* gain;
  const T* dout;
  T limit;
  int64_t width;
  T* dx;
};

template <typename DeviceContext, typename T>
class SoftClipKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* gain = ctx.Input<Tensor>("Gain");
    auto* out = ctx.Output<Tensor>("Out");
    auto& dev_ctx = ctx.template device_context<DeviceContext>();

    // The gain repeats along the last axis.
    const int64_t width = x->dims()[x->dims().size() - 1];
    platform::ForRange<DeviceContext> for_each(dev_ctx, x->numel());
    for_each(SoftClipFunctor<T>{x->data<T>(), gain ? gain->data<T>() : nullptr,
                                static_cast<T>(ctx.Attr<float>("limit")), width,
                                out->mutable_data<T>(ctx.GetPlace())});
  }
};

template <typename DeviceContext, typename T>
class SoftClipGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* gain = ctx.Input<Tensor>("Gain");
    auto* dout = ctx.Input<Tensor>(framework::GradVarName("Out"));
    auto* dx = ctx.Output<Tensor>(framework::GradVarName("X"));
    auto& dev_ctx = ctx.template device_context<DeviceContext>();

    const int64_t width = x->dims()[x->dims().size() - 1];
    platform::ForRange<DeviceContext> for_each(dev_ctx, x->numel());
    for_each(SoftClipGradFunctor<T>{
        x->data<T>(), gain ? gain->data<T>() : nullptr, dout->data<T>(),
        static_cast<T>(ctx.Attr<float>("limit")), width,
        dx->mutable_data<T>(ctx.GetPlace())});
  }
};

}  // namespace operators
}  // namespace paddle
