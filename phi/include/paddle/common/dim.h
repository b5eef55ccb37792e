#pragma once

#include <cstddef>
#include <cstdint>

#include "paddle/common/hostdevice.h"

namespace common {

// Dimensions whose number is known at compile time.
template <int D>
class Dim {
 public:
  static constexpr int kRank = D;

  Dim() = default;
  template <typename... Sizes>
  HOSTDEVICE explicit Dim(int64_t first, Sizes... rest)
      : sizes_{first, static_cast<int64_t>(rest)...} {
    static_assert(sizeof...(Sizes) + 1 == D, "Give one size per axis.");
  }

  HOSTDEVICE int64_t& operator[](size_t axis) { return sizes_[axis]; }
  HOSTDEVICE int64_t operator[](size_t axis) const { return sizes_[axis]; }
  HOSTDEVICE const int64_t* Get() const { return sizes_; }
  HOSTDEVICE static constexpr size_t size() { return D; }

 private:
  int64_t sizes_[D > 0 ? D : 1] = {};
};

template <typename... Sizes>
HOSTDEVICE Dim<sizeof...(Sizes)> make_dim(Sizes... sizes) {
  return Dim<sizeof...(Sizes)>(sizes...);
}

}  // namespace common
