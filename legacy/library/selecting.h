// The functors of maxouting.h and unpooling.h, which pick single elements.
#pragma once

#include <cfloat>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"

namespace paddle {
namespace operators {
namespace math {

// The inputs of one result of maxout: `size` channels in a row, `step` apart.
struct MaxOutGroups {
  static MaxOutGroups Of(const framework::Tensor& input, int size, int axis) {
    return {size, axis == 1 ? input.dims()[2] * input.dims()[3] : 1};
  }
  HOSTDEVICE int64_t Member(size_t result, int64_t member) const {
    return (result / step * size + member) * step + result % step;
  }
  int64_t size;
  int64_t step;
};

template <typename T>
struct LargestOfGroup {
  HOSTDEVICE void operator()(size_t result) const {
    // Nothing is below the lowest float, and a NaN only wins in the last place.
    T largest = static_cast<T>(-FLT_MAX);
    for (int64_t i = 0; i < groups.size; ++i) {
      if (!(largest > x[groups.Member(result, i)]))
        largest = x[groups.Member(result, i)];
    }
    y[result] = largest;
  }
  MaxOutGroups groups;
  const T* x;
  T* y;
};

template <typename T>
struct AddToFirstLargest {
  HOSTDEVICE void operator()(size_t result) const {
    int64_t i = 0;
    while (i < groups.size && x[groups.Member(result, i)] != y[result]) ++i;
    if (i < groups.size) x_grad[groups.Member(result, i)] += y_grad[result];
  }
  MaxOutGroups groups;
  const T* x;
  const T* y;
  const T* y_grad;
  T* x_grad;
};

template <typename DeviceContext, typename T>
class MaxOutFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& x,
                  framework::Tensor* y, const int groups, const int axis = 1) {
    const LargestOfGroup<T> work{MaxOutGroups::Of(x, groups, axis), x.data<T>(),
                                 y->mutable_data<T>(dev_ctx.GetPlace())};
    if (y->numel() > 0)
      platform::ForRange<DeviceContext>(dev_ctx, y->numel())(work);
  }
};

template <typename DeviceContext, class T>
class MaxOutGradFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& x,
                  framework::Tensor* x_grad, const framework::Tensor& y,
                  const framework::Tensor& y_grad, const int groups,
                  const int axis = 1) {
    const AddToFirstLargest<T> work{
        MaxOutGroups::Of(x, groups, axis), x.data<T>(), y.data<T>(),
        y_grad.data<T>(), x_grad->mutable_data<T>(dev_ctx.GetPlace())};
    if (y.numel() > 0)
      platform::ForRange<DeviceContext>(dev_ctx, y.numel())(work);
  }
};

// Copies between each element of the small tensor and the one of the large
// tensor that its index names, within the same plane.
template <typename T, bool kToLarge>
struct CopyByIndex {
  HOSTDEVICE void operator()(size_t small) const {
    PADDLE_ENFORCE(indices[small] >= 0 && indices[small] < large_plane,
                   "An index of unpooling lies outside its plane.");
    const int64_t large = small / small_plane * large_plane + indices[small];
    to[kToLarge ? large : small] = from[kToLarge ? small : large];
  }
  int64_t small_plane;
  int64_t large_plane;
  const int* indices;
  const T* from;
  T* to;
};

template <typename DeviceContext, typename T>
class Unpool2dMaxFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& x,
                  const framework::Tensor& indices, framework::Tensor* y) {
    const CopyByIndex<T, true> work{x.dims()[2] * x.dims()[3],
                                    y->dims()[2] * y->dims()[3],
                                    indices.data<int>(), x.data<T>(),
                                    y->mutable_data<T>(dev_ctx.GetPlace())};
    if (x.numel() > 0)
      platform::ForRange<DeviceContext>(dev_ctx, x.numel())(work);
  }
};

template <typename DeviceContext, class T>
class Unpool2dMaxGradFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& x,
                  const framework::Tensor& indices, const framework::Tensor& y,
                  const framework::Tensor& y_grad, framework::Tensor* x_grad) {
    const CopyByIndex<T, false> work{
        x.dims()[2] * x.dims()[3], y.dims()[2] * y.dims()[3],
        indices.data<int>(), y_grad.data<T>(),
        x_grad->mutable_data<T>(dev_ctx.GetPlace())};
    if (x.numel() > 0)
      platform::ForRange<DeviceContext>(dev_ctx, x.numel())(work);
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
