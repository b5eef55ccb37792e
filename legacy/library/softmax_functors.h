// The functors of softmax.h. Their tensors are matrices, whose rows each hold
// `classes` groups of equal size.
#pragma once

#include <cmath>
#include <type_traits>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"

namespace paddle {
namespace operators {
namespace math {

// The elements of one softmax: `classes` of them, `step` apart.
struct SoftmaxLines {
  HOSTDEVICE int64_t First(size_t line) const {
    return line / step * classes * step + line % step;
  }
  int64_t classes;
  int64_t step;
};

template <typename T>
struct SoftmaxLine {
  HOSTDEVICE void operator()(size_t line) const {
    // Half types are summed as float. No exponent is below -64, as in fluid.
    using Wide = std::conditional_t<std::is_same_v<T, double>, double, float>;
    const T* logits = x + lines.First(line);
    const int64_t end = lines.classes * lines.step;
    Wide largest = static_cast<Wide>(logits[0]);
    for (int64_t i = 0; i < end; i += lines.step) {
      if (static_cast<Wide>(logits[i]) > largest)
        largest = static_cast<Wide>(logits[i]);
    }
    Wide sum = 0;
    for (int64_t i = 0; i < end; i += lines.step)
      sum += Weight(static_cast<Wide>(logits[i]) - largest);
    for (int64_t i = 0; i < end; i += lines.step)
      y[lines.First(line) + i] =
          static_cast<T>(Weight(static_cast<Wide>(logits[i]) - largest) / sum);
  }
  template <typename Wide>
  HOSTDEVICE static Wide Weight(Wide exponent) {
    return std::exp(exponent < -64 ? Wide(-64) : exponent);
  }
  SoftmaxLines lines;
  const T* x;
  T* y;
};

template <typename T>
struct SoftmaxGradLine {
  HOSTDEVICE void operator()(size_t line) const {
    const int64_t first = lines.First(line);
    const int64_t end = first + lines.classes * lines.step;
    T dot = static_cast<T>(0);
    for (int64_t i = first; i < end; i += lines.step) dot += y[i] * y_grad[i];
    for (int64_t i = first; i < end; i += lines.step)
      x_grad[i] = (y_grad[i] - dot) * y[i];
  }
  SoftmaxLines lines;
  const T* y;
  const T* y_grad;
  T* x_grad;
};

template <typename DeviceContext, typename T, bool IsTest,
          typename Enable = void>
class SoftmaxFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const int classes,
                  const framework::Tensor* x, framework::Tensor* y) {
    if (x->numel() == 0) return;
    platform::ForRange<DeviceContext>(dev_ctx,
                                      x->numel() / classes)(SoftmaxLine<T>{
        {classes, x->dims()[1] / classes}, x->data<T>(), y->data<T>()});
  }
};

template <typename DeviceContext, typename T, typename Enable = void>
class SoftmaxGradFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const int classes,
                  const framework::Tensor* y, const framework::Tensor* y_grad,
                  framework::Tensor* x_grad) {
    if (y->numel() == 0) return;
    platform::ForRange<DeviceContext>(dev_ctx, y->numel() / classes)(
        SoftmaxGradLine<T>{{classes, y->dims()[1] / classes},
                           y->data<T>(),
                           y_grad->data<T>(),
                           x_grad->data<T>()});
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
