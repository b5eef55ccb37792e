// The examples' soft_clip, as one writes a custom operator for Paddle 3.
#include <cmath>
#include <vector>

#include "paddle/extension.h"

namespace {

float Spread(float x, float limit) { return 1 + (x / limit) * (x / limit); }

std::vector<paddle::Tensor> Forward(const paddle::Tensor& x, float limit) {
  paddle::Tensor out = paddle::empty_like(x);
  const auto* in = x.data<float>();
  auto* result = out.data<float>();
  for (int64_t i = 0; i < x.numel(); ++i)
    result[i] = in[i] / std::sqrt(Spread(in[i], limit));
  return {out};
}

std::vector<paddle::Tensor> Backward(const paddle::Tensor& x,
                                     const paddle::Tensor& out_grad,
                                     float limit) {
  paddle::Tensor x_grad = paddle::empty_like(x);
  const auto* in = x.data<float>();
  const auto* given = out_grad.data<float>();
  auto* result = x_grad.data<float>();
  for (int64_t i = 0; i < x.numel(); ++i) {
    const float spread = Spread(in[i], limit);
    result[i] = given[i] / (spread * std::sqrt(spread));
  }
  return {x_grad};
}

}  // namespace

PD_BUILD_OP(hand_written)
    .Inputs({"X"})
    .Outputs({"Out"})
    .Attrs({"limit: float"})
    .SetKernelFn(PD_KERNEL(Forward));

PD_BUILD_GRAD_OP(hand_written)
    .Inputs({"X", paddle::Grad("Out")})
    .Outputs({paddle::Grad("X")})
    .Attrs({"limit: float"})
    .SetKernelFn(PD_KERNEL(Backward));
