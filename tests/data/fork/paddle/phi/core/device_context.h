#pragma once
#include "paddle/phi/core/dense_tensor.h"

namespace phi {
struct DeviceContext {
  Place GetPlace() const { return CPUPlace(); }
  template <typename T>
  T* Alloc(DenseTensor* tensor) const;
};
}  // namespace phi
