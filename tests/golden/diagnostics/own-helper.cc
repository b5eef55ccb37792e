// The tree defines the helper itself.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

namespace paddle::operators::math {
int BinarySearch(int value);
}
int Find() { return paddle::operators::math::BinarySearch(1); }
