// The functors of concat_and_split.h.
#pragma once

#include <vector>

#include "paddle/fluid/framework/operator.h"
#include "paddle/phi/kernels/funcs/concat_and_split_functor.h"

namespace paddle {
namespace operators {
namespace math {

// phi's functors divide by the sizes before the axis, without looking at them.
inline void CheckJoiningAxis(const phi::DenseTensor& part, int axis) {
  for (int i = 0; i < axis; ++i) {
    PADDLE_ENFORCE_EQ(i < part.dims().size() && part.dims()[i] > 0, true,
                      platform::errors::InvalidArgument(
                          "A part of shape [%s] has no rows before axis %d.",
                          part.dims(), axis));
  }
}

template <typename DeviceContext, typename T>
class ConcatFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx,
                  const std::vector<framework::Tensor>& parts, int axis,
                  framework::Tensor* whole) {
    // Paddle's releases differ in which empty tensors they take.
    std::vector<phi::DenseTensor> filled;
    for (const framework::Tensor& part : parts) {
      if (part.numel() > 0) filled.push_back(part);
    }
    if (filled.empty()) return;
    CheckJoiningAxis(filled[0], axis);
    phi::funcs::ConcatFunctor<DeviceContext, T>()(dev_ctx, filled, axis, whole);
  }
};

template <typename DeviceContext, typename T>
class SplitFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& whole,
                  const std::vector<const framework::Tensor*>& shapes, int axis,
                  std::vector<framework::Tensor*>* parts) {
    if (whole.numel() == 0) return;
    CheckJoiningAxis(*shapes.at(0), axis);
    std::vector<phi::DenseTensor*> outputs(parts->begin(), parts->end());
    phi::funcs::SplitFunctor<DeviceContext, T>()(
        dev_ctx, whole, {shapes.begin(), shapes.end()}, axis, &outputs);
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
