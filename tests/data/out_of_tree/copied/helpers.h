#pragma once
// Declarations as users copied them from operators/math, without any source.
#include <vector>

#include "paddle/fluid/framework/tensor.h"

namespace paddle {
namespace operators {
namespace math {

void set_constant(const platform::DeviceContext& context, framework::Tensor* tensor, float value);

template <typename DeviceContext, typename T>
struct SetConstant {
  void operator()(const DeviceContext& context, framework::Tensor* tensor, T value);
};

template <typename DeviceContext, typename T>
class ConcatFunctor {
 public:
  void operator()(const DeviceContext& context, const std::vector<framework::Tensor>& parts, int axis, framework::Tensor* whole);
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
