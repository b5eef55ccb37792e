// The functor of cross_entropy.h. Each row of its matrices holds `classes`
// groups of equal size.
#pragma once

#include <cmath>
#include <type_traits>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"

namespace paddle {
namespace operators {
namespace math {

template <typename T>
struct LossOfLine {
  using Wide = std::conditional_t<std::is_same_v<T, double>, double, float>;
  // fluid takes 1e20 for an infinite logarithm.
  HOSTDEVICE Wide Logarithm(size_t line, int64_t of_class) const {
    const Wide value =
        std::log(static_cast<Wide>(probabilities[Element(line, of_class)]));
    return std::isinf(value) ? static_cast<Wide>(value > 0 ? 1e20 : -1e20)
                             : value;
  }
  HOSTDEVICE int64_t Element(size_t line, int64_t of_class) const {
    return (line / step * classes + of_class) * step + line % step;
  }
  HOSTDEVICE void operator()(size_t line) const {
    if (shares != nullptr) {
      Wide sum = 0;
      for (int64_t i = 0; i < classes; ++i)
        sum += static_cast<Wide>(shares[Element(line, i)]) * Logarithm(line, i);
      losses[line] = static_cast<T>(-sum);
      return;
    }
    const int label = static_cast<int>(labels[line]);
    PADDLE_ENFORCE(label == ignored || (label >= 0 && label < classes),
                   "A label is none of the classes.");
    losses[line] =
        static_cast<T>(label == ignored ? Wide(0) : -Logarithm(line, label));
  }
  int64_t classes;
  int64_t step;
  int ignored;
  const T* probabilities;
  // One of these two is null.
  const T* shares;
  const int64_t* labels;
  T* losses;
};

template <typename DeviceContext, typename T>
class CrossEntropyFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, framework::Tensor* losses,
                  const framework::Tensor* probabilities,
                  const framework::Tensor* labels, const bool are_soft,
                  const int ignored, const int classes) {
    const int64_t step = probabilities->dims()[1] / classes;
    const int64_t lines = probabilities->dims()[0] * step;
    if (lines == 0) return;
    platform::ForRange<DeviceContext>(dev_ctx, lines)(
        LossOfLine<T>{classes, step, ignored, probabilities->data<T>(),
                      are_soft ? labels->data<T>() : nullptr,
                      are_soft ? nullptr : labels->data<int64_t>(),
                      losses->mutable_data<T>(dev_ctx.GetPlace())});
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
