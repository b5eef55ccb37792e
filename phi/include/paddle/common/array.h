#pragma once

#include <cstddef>

#include "paddle/common/hostdevice.h"

namespace common {

// A fixed array that device code can use, and a kernel can take by value.
template <typename T, size_t N>
class Array {
 public:
  static constexpr size_t kSize = N;

  Array() = default;
  template <typename... Rest>
  HOSTDEVICE explicit Array(const T& first, Rest... rest)
      : values_{first, static_cast<T>(rest)...} {
    static_assert(sizeof...(Rest) + 1 == N, "Give one value per element.");
  }

  HOSTDEVICE constexpr size_t size() const { return N; }
  HOSTDEVICE T& operator[](size_t index) { return values_[index]; }
  HOSTDEVICE const T& operator[](size_t index) const { return values_[index]; }
  HOSTDEVICE const T* Get() const { return values_; }
  HOSTDEVICE T* GetMutable() { return values_; }
  HOSTDEVICE void Fill(const T& value) {
    for (T& element : values_) element = value;
  }

 private:
  T values_[N > 0 ? N : 1];
};

}  // namespace common
