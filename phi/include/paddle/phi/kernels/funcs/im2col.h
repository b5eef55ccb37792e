// The windows of an image as columns, and back. The caller allocates the
// output.
#pragma once

#include <vector>

#include "fluid2phi/internal/windows.h"

namespace phi::funcs {

// The order of the columns' axes: channel, filter, output; or output, channel,
// filter.
enum class ColFormat { kCFO = 0, kOCF = 1 };

// `padding` is top, left, bottom and right.
template <ColFormat Format, typename Context, typename T>
class Im2ColFunctor {
 public:
  void operator()(const Context& dev_ctx, const DenseTensor& image,
                  const std::vector<int>& dilation,
                  const std::vector<int>& stride,
                  const std::vector<int>& padding, DenseTensor* columns,
                  const DataLayout layout = DataLayout::NCHW) {
    constexpr bool kByWindow = Format == ColFormat::kOCF;
    const auto windows = ::fluid2phi::internal::WindowsOf(
        image, *columns, 2, !kByWindow && layout == DataLayout::NHWC, kByWindow,
        dilation, stride, padding);
    ::fluid2phi::internal::Unfold<T>(dev_ctx, windows, image, columns);
  }
};

template <ColFormat Format, typename Context, typename T>
class Col2ImFunctor {
 public:
  void operator()(const Context& dev_ctx, const DenseTensor& columns,
                  const std::vector<int>& dilation,
                  const std::vector<int>& stride,
                  const std::vector<int>& padding, DenseTensor* image,
                  const DataLayout layout = DataLayout::NCHW) {
    constexpr bool kByWindow = Format == ColFormat::kOCF;
    const auto windows = ::fluid2phi::internal::WindowsOf(
        *image, columns, 2, !kByWindow && layout == DataLayout::NHWC, kByWindow,
        dilation, stride, padding);
    CheckWindowCounts(windows, {padding.at(2), padding.at(3)});
    ::fluid2phi::internal::Fold<T>(dev_ctx, windows, columns, image);
  }
};

}  // namespace phi::funcs
