// Types, enumerators, functions and their headers.
// RUN: rewrite .
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
namespace plat = paddle::platform;

using Tensor = fw::Tensor;
bool IsRealMatrix(const Tensor& x, fw::proto::VarType::Type wanted) {
  const fw::DDim shape = fw::flatten_to_2d(x.dims(), 1);
  return shape[0] > 0 && x.type() == wanted &&
         wanted != fw::proto::VarType::COMPLEX64;
}
