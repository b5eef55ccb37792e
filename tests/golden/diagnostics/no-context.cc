// phi's Copy needs a device context.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

void Move(const phi::DenseTensor& from, const phi::Place& place,
          fw::Tensor* to) {
  fw::TensorCopySync(from, place, to);
}
