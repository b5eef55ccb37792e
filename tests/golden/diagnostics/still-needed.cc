// Other code may need the forward declaration.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

namespace paddle::framework {
class Tensor;
}
