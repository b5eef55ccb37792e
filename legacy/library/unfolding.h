// The functors of im2col.h and vol2col.h.
#pragma once

#include <vector>

#include "paddle/fluid/framework/operator.h"
#include "paddle/phi/kernels/funcs/im2col.h"
#include "paddle/phi/kernels/funcs/vol2col.h"

namespace paddle {
namespace operators {
namespace math {

enum class ColFormat { kCFO = 0, kOCF = 1 };

// False if there is nothing to do. phi's functors trust the sizes, and their
// fast paths write outside empty tensors.
inline bool HasWindows(const framework::Tensor& volume,
                       const framework::Tensor& columns) {
  for (int i = 0; i < columns.dims().size(); ++i) {
    PADDLE_ENFORCE_GE(columns.dims()[i], 0,
                      platform::errors::InvalidArgument(
                          "The columns have the shape [%s].", columns.dims()));
  }
  if (columns.numel() == 0) return false;
  PADDLE_ENFORCE_GT(
      volume.numel(), 0,
      platform::errors::InvalidArgument("An empty tensor has no windows."));
  return true;
}

inline phi::DataLayout PhiLayoutOf(framework::DataLayout layout) {
  return layout == framework::DataLayout::kNHWC ? phi::DataLayout::NHWC
                                                : phi::DataLayout::NCHW;
}

template <ColFormat Format, typename DeviceContext, typename T>
class Im2ColFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& image,
                  const std::vector<int>& dilations,
                  const std::vector<int>& strides,
                  const std::vector<int>& paddings, framework::Tensor* columns,
                  const framework::DataLayout layout) {
    if (!HasWindows(image, *columns)) return;
    phi::funcs::Im2ColFunctor<static_cast<phi::funcs::ColFormat>(Format),
                              DeviceContext, T>()(dev_ctx, image, dilations,
                                                  strides, paddings, columns,
                                                  PhiLayoutOf(layout));
  }
};

template <ColFormat Format, typename DeviceContext, typename T>
class Col2ImFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx,
                  const framework::Tensor& columns,
                  const std::vector<int>& dilations,
                  const std::vector<int>& strides,
                  const std::vector<int>& paddings, framework::Tensor* image,
                  const framework::DataLayout layout) {
    if (!HasWindows(*image, columns)) return;
    phi::funcs::Col2ImFunctor<static_cast<phi::funcs::ColFormat>(Format),
                              DeviceContext, T>()(dev_ctx, columns, dilations,
                                                  strides, paddings, image,
                                                  PhiLayoutOf(layout));
  }
};

template <typename DeviceContext, typename T>
class Vol2ColFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx, const framework::Tensor& volume,
                  const std::vector<int>& dilations,
                  const std::vector<int>& strides,
                  const std::vector<int>& paddings, framework::Tensor* columns,
                  const framework::DataLayout layout) const {
    if (!HasWindows(volume, *columns)) return;
    phi::funcs::Vol2ColFunctor<DeviceContext, T>()(dev_ctx, volume, dilations,
                                                   strides, paddings, columns,
                                                   PhiLayoutOf(layout));
  }
};

template <typename DeviceContext, typename T>
class Col2VolFunctor {
 public:
  void operator()(const DeviceContext& dev_ctx,
                  const framework::Tensor& columns,
                  const std::vector<int>& dilations,
                  const std::vector<int>& strides,
                  const std::vector<int>& paddings, framework::Tensor* volume,
                  const framework::DataLayout layout) const {
    if (!HasWindows(*volume, columns)) return;
    phi::funcs::Col2VolFunctor<DeviceContext, T>()(dev_ctx, columns, dilations,
                                                   strides, paddings, volume,
                                                   PhiLayoutOf(layout));
  }
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
