// The functors of concat_and_split.h.
#pragma once

#include <vector>

#include "paddle/fluid/framework/operator.h"
#include "paddle/fluid/platform/for_range.h"

namespace paddle {
namespace operators {
namespace math {

// Copies a block of `width` columns between matrices that may be wider.
template <typename T>
struct CopyColumnsElement {
  HOSTDEVICE void operator()(size_t i) const {
    to[i / width * to_width + i % width] =
        from[i / width * from_width + i % width];
  }
  const T* from;
  int64_t from_width;
  T* to;
  int64_t to_width;
  int64_t width;
};

// The number of elements from `axis` on.
inline int64_t WidthFrom(const framework::Tensor& tensor, int axis) {
  int64_t width = 1;
  for (int i = axis; i < tensor.dims().size(); ++i) width *= tensor.dims()[i];
  return width;
}

template <typename DeviceContext, typename T>
class ConcatFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx,
                  const std::vector<framework::Tensor>& parts, int axis,
                  framework::Tensor* whole) {
    int64_t whole_width = 0;
    for (const framework::Tensor& part : parts)
      whole_width += WidthFrom(part, axis);
    T* next = whole->data<T>();
    for (const framework::Tensor& part : parts) {
      if (part.numel() == 0) continue;
      const int64_t width = WidthFrom(part, axis);
      platform::ForRange<DeviceContext>(dev_ctx,
                                        part.numel())(CopyColumnsElement<T>{
          part.data<T>(), width, next, whole_width, width});
      next += width;
    }
  }
};

// `shapes` give the sizes of the parts, since a part that nobody wants is null.
template <typename DeviceContext, typename T>
class SplitFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& whole,
                  const std::vector<const framework::Tensor*>& shapes, int axis,
                  std::vector<framework::Tensor*>* parts) {
    if (whole.numel() == 0) return;
    int64_t whole_width = 0;
    for (size_t i = 0; i < parts->size(); ++i)
      whole_width += WidthFrom(*shapes.at(i), axis);
    const T* next = whole.data<T>();
    for (size_t i = 0; i < parts->size(); ++i) {
      const int64_t width = WidthFrom(*shapes[i], axis);
      if ((*parts)[i] != nullptr && width > 0) {
        platform::ForRange<DeviceContext>(
            dev_ctx, shapes[i]->numel())(CopyColumnsElement<T>{
            next, whole_width, (*parts)[i]->data<T>(), width, width});
      }
      next += width;
    }
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
