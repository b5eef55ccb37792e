// Copies the windows of a convolution into columns, and sums them back.
#pragma once

#include <vector>

#include "paddle/common/hostdevice.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/enforce.h"
#include "paddle/phi/kernels/funcs/for_range.h"

namespace fluid2phi::internal {

// An image is a volume of depth one. Each array is by depth, height and width.
struct Windows {
  // The index in the columns of `tap` of the window at `window`.
  HOSTDEVICE int64_t ColumnIndex(int64_t channel, int64_t tap,
                                 int64_t window) const {
    const int64_t taps = size[0] * size[1] * size[2];
    return by_window ? (window * channels + channel) * taps + tap
                     : (channel * taps + tap) * count[0] * count[1] * count[2] +
                           window;
  }

  int64_t channels;
  bool channels_last;
  // Whether the columns are ordered by window first, and not by channel.
  bool by_window;
  int64_t extent[3];
  int64_t size[3];
  int64_t count[3];
  int64_t stride[3];
  int64_t dilation[3];
  int64_t padding[3];
};

// `volume` has `axes` axes and the channels. `padding` is that before each
// axis.
inline Windows WindowsOf(const ::phi::DenseTensor& volume,
                         const ::phi::DenseTensor& columns, int axes,
                         bool channels_last, bool by_window,
                         const std::vector<int>& dilation,
                         const std::vector<int>& stride,
                         const std::vector<int>& padding) {
  PADDLE_ENFORCE_EQ(
      volume.dims().size() == axes + 1 && columns.dims().size() == 2 * axes + 1,
      true,
      ::common::errors::InvalidArgument(
          "The image needs %d axes, and the columns %d.", axes + 1,
          2 * axes + 1));
  Windows windows{volume.dims()[channels_last ? axes : 0],
                  channels_last,
                  by_window,
                  {1, 1, 1},
                  {1, 1, 1},
                  {1, 1, 1},
                  {1, 1, 1},
                  {1, 1, 1},
                  {0, 0, 0}};
  PADDLE_ENFORCE_EQ(columns.dims()[by_window ? axes : 0], windows.channels,
                    ::common::errors::InvalidArgument(
                        "The columns must have the image's channels."));
  for (int i = 0; i < axes; ++i) {
    const int axis = 3 - axes + i;
    windows.extent[axis] = volume.dims()[channels_last ? i : i + 1];
    windows.size[axis] = columns.dims()[by_window ? axes + 1 + i : 1 + i];
    windows.count[axis] = columns.dims()[by_window ? i : axes + 1 + i];
    windows.stride[axis] = stride.at(i);
    PADDLE_ENFORCE_GT(
        stride[i], 0,
        ::common::errors::InvalidArgument("A stride must be positive."));
    windows.dilation[axis] = by_window ? 1 : dilation.at(i);
    windows.padding[axis] = padding.at(i);
  }
  return windows;
}

// Throws unless the columns have one entry for each window that fits. `behind`
// is the padding behind each axis.
inline void CheckWindowCounts(const Windows& windows,
                              const std::vector<int>& behind) {
  for (size_t i = 0; i < behind.size(); ++i) {
    const size_t axis = 3 - behind.size() + i;
    const int64_t reach = windows.dilation[axis] * (windows.size[axis] - 1) + 1;
    PADDLE_ENFORCE_EQ(
        (windows.extent[axis] + windows.padding[axis] + behind[i] - reach) /
                windows.stride[axis] +
            1,
        windows.count[axis],
        ::common::errors::InvalidArgument(
            "The columns must have one entry for each window."));
  }
}

template <typename T>
struct UnfoldElement {
  HOSTDEVICE void operator()(size_t i) const {
    const int64_t count =
        windows.count[0] * windows.count[1] * windows.count[2];
    const int64_t taps = windows.size[0] * windows.size[1] * windows.size[2];
    const int64_t channel = i / count / taps;
    int64_t window = i % count;
    int64_t tap = i / count % taps;
    T& element = columns[windows.ColumnIndex(channel, tap, window)];
    int64_t position = 0;
    int64_t positions = 1;
    for (int axis = 2; axis >= 0; --axis) {
      const int64_t at = window % windows.count[axis] * windows.stride[axis] +
                         tap % windows.size[axis] * windows.dilation[axis] -
                         windows.padding[axis];
      if (at < 0 || at >= windows.extent[axis]) {
        element = static_cast<T>(0);
        return;
      }
      position += at * positions;
      positions *= windows.extent[axis];
      window /= windows.count[axis];
      tap /= windows.size[axis];
    }
    element =
        volume[windows.channels_last ? position * windows.channels + channel
                                     : channel * positions + position];
  }
  Windows windows;
  const T* volume;
  T* columns;
};

template <typename T>
struct FoldElement {
  // The window whose `tap` reads `position`, or -1 if there is none.
  HOSTDEVICE int64_t WindowThatReads(int64_t position, int64_t tap) const {
    int64_t window = 0;
    int64_t count = 1;
    for (int axis = 2; axis >= 0; --axis) {
      const int64_t start = position % windows.extent[axis] +
                            windows.padding[axis] -
                            tap % windows.size[axis] * windows.dilation[axis];
      const int64_t index = start / windows.stride[axis];
      if (start < 0 || start % windows.stride[axis] != 0 ||
          index >= windows.count[axis])
        return -1;
      window += index * count;
      count *= windows.count[axis];
      position /= windows.extent[axis];
      tap /= windows.size[axis];
    }
    return window;
  }

  HOSTDEVICE void operator()(size_t i) const {
    const int64_t positions =
        windows.extent[0] * windows.extent[1] * windows.extent[2];
    const int64_t channel =
        windows.channels_last ? i % windows.channels : i / positions;
    const int64_t position =
        windows.channels_last ? i / windows.channels : i % positions;
    T sum = adds ? volume[i] : static_cast<T>(0);
    for (int64_t tap = 0;
         tap < windows.size[0] * windows.size[1] * windows.size[2]; ++tap) {
      const int64_t window = WindowThatReads(position, tap);
      if (window >= 0)
        sum += columns[windows.ColumnIndex(channel, tap, window)];
    }
    volume[i] = sum;
  }
  Windows windows;
  const T* columns;
  T* volume;
  bool adds;
};

template <typename T, typename Context>
void Unfold(const Context& dev_ctx, const Windows& windows,
            const ::phi::DenseTensor& volume, ::phi::DenseTensor* columns) {
  ::phi::funcs::ForRange<Context>(dev_ctx, columns->numel())(
      UnfoldElement<T>{windows, volume.data<T>(), columns->data<T>()});
}

// As in Paddle, the sums are added to the volume, but columns that are ordered
// by channel replace it on a GPU.
template <typename T, typename Context>
void Fold(const Context& dev_ctx, const Windows& windows,
          const ::phi::DenseTensor& columns, ::phi::DenseTensor* volume) {
  const bool adds =
      windows.by_window || dev_ctx.GetPlace() == ::phi::CPUPlace();
  ::phi::funcs::ForRange<Context>(dev_ctx, volume->numel())(
      FoldElement<T>{windows, columns.data<T>(), volume->data<T>(), adds});
}

}  // namespace fluid2phi::internal
