// The API that a fork's build would generate is declared from its YAML. A copy that only adds a
// const_cast is the same, and one with a static variable is not.
// RUN: rewrite paddle/fluid/operators
//--- paddle/phi/api/yaml/ops.yaml
- op : squeeze
  args : (Tensor x, Tensor mask, int[] axes = {0, 1}, Scalar(float) fill = 0, str mode = "all")
  output : Tensor(out), Tensor(xshape)
  optional : mask
  intermediate : xshape
  kernel :
    func : squeeze

- op : split
  args : (Tensor[] x)
  output : Tensor[](parts){x.size()}, Tensor(rest)
//--- paddle/phi/api/yaml/backward.yaml
- backward_op : split_grad
  forward : split (Tensor[] x) -> Tensor[](parts), Tensor(rest)
  args : (Tensor rest_grad, int axis = 0)
  output : Tensor[](x_grad){x.size()}, Tensor(other_grad)
//--- paddle/fluid/prim/api/api.yaml
- squeeze
//--- paddle/phi/api/include/tensor.h
#pragma once
#include <string>
#include <vector>
namespace paddle {
struct Tensor {};
}
//--- paddle/phi/common/int_array.h
#pragma once
namespace paddle::experimental {
struct IntArray;
}
//--- paddle/phi/common/scalar.h
#pragma once
namespace paddle::experimental {
using Scalar = double;
}
//--- paddle/utils/optional.h
#pragma once
#include <optional>
namespace paddle {
using std::optional;
}
//--- paddle/phi/core/dense_tensor.h
//--- paddle/phi/core/ddim.h
#pragma once
namespace phi {
inline int arity(int* sizes) { return *const_cast<int*>(sizes); }
inline int product(int size) {
  static int total = 1;
  return total *= size;
}
}
//--- paddle/fluid/framework/op_registry.h
#pragma once
namespace paddle::framework {
inline int arity(int* dims) { return *dims; }
inline int product(int size) {
  static int total = 1;
  return total *= size;
}
}
//--- paddle/fluid/operators/squeeze_op.cc
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/fluid/prim/api/generated_prim/prim_generated_api.h"
#include "paddle/phi/api/backward/backward_api.h"
#include "paddle/phi/api/include/api.h"

namespace paddle {
int Squeeze(const Tensor& x, int rank) {
  const Tensor out = prim::squeeze<float>(experimental::squeeze(x, std::nullopt), x, {2});
  const std::tuple<std::vector<Tensor>, Tensor> parts = experimental::split({x, out});
  Tensor gradient;
  experimental::split_grad(out, 1, {&gradient}, nullptr);
  return framework::product(framework::arity(&rank));
}
}
