// Call templates: operands, negation, parentheses and contexts.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int Run(const fw::ExecutionContext& ctx, const fw::Tensor& x, fw::Tensor* out) {
  fw::TensorCopy(x, ctx.GetPlace(), /*dst=*/out);
  fw::TensorCopySync(x, plat::CPUPlace(), out);
  fw::TensorFromVector(std::vector<int>{1}, out);
  auto bytes = paddle::memory::Alloc(ctx.device_context(), 8);
  if (!plat::is_cpu_place(x.place())) return 0;
  return 1 + plat::is_gpu_place(out->place());
}
