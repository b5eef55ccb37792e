// Nothing shows on which device the tensor is.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

int First(const phi::DenseTensor* x) { return fw::GetValue<int>(x); }
