// The windows of a volume as columns, and back. The caller allocates the
// output.
#pragma once

#include <vector>

#include "fluid2phi/internal/windows.h"

namespace fluid2phi::internal {

// A volume has one padding for each axis, or one before and one behind each.
inline Windows WindowsOfVolume(const ::phi::DenseTensor& volume,
                               const ::phi::DenseTensor& columns,
                               ::phi::DataLayout layout,
                               const std::vector<int>& dilations,
                               const std::vector<int>& strides,
                               const std::vector<int>& paddings) {
  std::vector<int> before = paddings;
  std::vector<int> behind = paddings;
  if (paddings.size() == 6) {
    before = {paddings[0], paddings[2], paddings[4]};
    behind = {paddings[1], paddings[3], paddings[5]};
  }
  const Windows windows =
      WindowsOf(volume, columns, 3, layout == ::phi::DataLayout::NHWC,
                /*by_window=*/false, dilations, strides, before);
  CheckWindowCounts(windows, {behind[0], behind[1], behind[2]});
  return windows;
}

}  // namespace fluid2phi::internal

namespace phi::funcs {

template <typename Context, typename T>
class Vol2ColFunctor {
 public:
  void operator()(const Context& dev_ctx, const DenseTensor& volume,
                  const std::vector<int>& dilations,
                  const std::vector<int>& strides,
                  const std::vector<int>& paddings, DenseTensor* columns,
                  const DataLayout layout = DataLayout::NCHW) const {
    const auto windows = ::fluid2phi::internal::WindowsOfVolume(
        volume, *columns, layout, dilations, strides, paddings);
    ::fluid2phi::internal::Unfold<T>(dev_ctx, windows, volume, columns);
  }
};

template <typename Context, typename T>
class Col2VolFunctor {
 public:
  void operator()(const Context& dev_ctx, const DenseTensor& columns,
                  const std::vector<int>& dilations,
                  const std::vector<int>& strides,
                  const std::vector<int>& paddings, DenseTensor* volume,
                  const DataLayout layout = DataLayout::NCHW) const {
    const auto windows = ::fluid2phi::internal::WindowsOfVolume(
        *volume, columns, layout, dilations, strides, paddings);
    ::fluid2phi::internal::Fold<T>(dev_ctx, windows, columns, volume);
  }
};

}  // namespace phi::funcs
