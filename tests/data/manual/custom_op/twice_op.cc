// A custom operator for the guides, written in the API of Paddle 2.1 on purpose.

#include <vector>

#include "paddle/extension.h"

std::vector<paddle::Tensor> Twice(const paddle::Tensor& x) {
  PD_CHECK(x.place() == paddle::PlaceType::kCPU, "x must be on the CPU.");
  auto out = paddle::Tensor(paddle::PlaceType::kCPU);
  out.reshape(x.shape());
  float* values = out.mutable_data<float>();
  for (int64_t i = 0; i < x.size(); ++i) values[i] = 2 * x.data<float>()[i];
  return {out};
}

PD_BUILD_OP(twice).Inputs({"X"}).Outputs({"Out"}).SetKernelFn(PD_KERNEL(Twice));
