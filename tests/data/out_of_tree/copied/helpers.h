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

template <typename DeviceContext, typename T>
class SplitFunctor {
 public:
  void operator()(const DeviceContext& context, const framework::Tensor& whole, const std::vector<const framework::Tensor*>& shapes, int axis,
                  std::vector<framework::Tensor*>* parts);
};

template <typename DeviceContext, typename T, int Rank>
struct Transpose {
  void operator()(const DeviceContext& context, const framework::Tensor& in, framework::Tensor* out, const std::vector<int>& axes);
};

enum class ColFormat { kCFO = 0, kOCF = 1 };

template <ColFormat Format, typename DeviceContext, typename T>
class Im2ColFunctor {
 public:
  void operator()(const DeviceContext& context, const framework::Tensor& image, const std::vector<int>& dilation, const std::vector<int>& stride,
                  const std::vector<int>& padding, framework::Tensor* columns, const framework::DataLayout layout = framework::DataLayout::kNCHW);
};

template <ColFormat Format, typename DeviceContext, typename T>
class Col2ImFunctor {
 public:
  void operator()(const DeviceContext& context, const framework::Tensor& columns, const std::vector<int>& dilation, const std::vector<int>& stride,
                  const std::vector<int>& padding, framework::Tensor* image, const framework::DataLayout layout = framework::DataLayout::kNCHW);
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
