// Positions in a tensor of three axes, for kernels that work on tiles.
#pragma once

#include <array>

#include "paddle/fluid/platform/enforce.h"
#include "paddle/fluid/platform/hostdevice.h"

namespace paddle {
namespace framework {

// Elements that the constructor is not given are `Filler`.
template <typename T, int Size, T Filler>
struct DeviceArray {
  HOSTDEVICE DeviceArray(T first = Filler, T second = Filler,
                         T third = Filler) {
    for (int i = 0; i < Size; ++i)
      data[i] = i == 0 ? first : i == 1 ? second : i == 2 ? third : Filler;
  }
  DeviceArray(const std::array<T, Size>& values) {
    for (int i = 0; i < Size; ++i) data[i] = values[i];
  }
  HOSTDEVICE const T& operator[](int i) const { return data[i]; }
  HOSTDEVICE T& operator[](int i) { return data[i]; }

  T data[Size];
};

struct Dim3 : DeviceArray<int, 3, 1> {
  HOSTDEVICE Dim3(int planes = 1, int rows = 1, int columns = 1)
      : DeviceArray(planes, rows, columns) {}
  Dim3(const std::array<int, 3>& sizes) : DeviceArray(sizes) {}
};

struct Index3 : DeviceArray<int, 3, 0> {
  HOSTDEVICE Index3(int plane = 0, int row = 0, int column = 0)
      : DeviceArray(plane, row, column) {}
};

HOSTDEVICE inline int FlatTensorIndex(const Index3& at, const Dim3& sizes) {
  return (at[0] * sizes[1] + at[1]) * sizes[2] + at[2];
}

HOSTDEVICE inline Index3 ConvertTensorIndex(int flat, const Dim3& sizes) {
  const int row = flat / sizes[2];
  return {row / sizes[1] % sizes[0], row % sizes[1], flat % sizes[2]};
}

template <typename Integer, bool RoundsUp>
Integer CeilOrFloor(Integer dividend, Integer divisor) {
  PADDLE_ENFORCE_EQ(dividend > 0 && divisor > 0, true,
                    platform::errors::InvalidArgument(
                        "Both numbers must be positive, but are %d and %d.",
                        dividend, divisor));
  return dividend / divisor + (RoundsUp && dividend % divisor != 0 ? 1 : 0);
}

}  // namespace framework
}  // namespace paddle
