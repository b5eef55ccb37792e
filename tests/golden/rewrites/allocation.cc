// mutable_data becomes Resize and Alloc, on a context that is at hand or
// brought in.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

void Fill(const fw::ExecutionContext& ctx, fw::Tensor* out) {
  float* data = out->mutable_data<float>({2, 3}, ctx.GetPlace());
  data[0] = out->mutable_data<int>(plat::CPUPlace())[0];
}
void Fill(const plat::DeviceContext& context, fw::Tensor* out) {
  out->mutable_data<float>(context.GetPlace());
}
void Fill(const phi::Place& place, fw::Tensor* out) {
  out->mutable_data<float>(place);
}
