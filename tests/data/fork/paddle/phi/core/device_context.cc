#include "paddle/phi/core/device_context.h"

namespace phi {
template <typename T>
T* DeviceContext::Alloc(DenseTensor* tensor) const {
  return static_cast<T*>(tensor->Reserve(sizeof(T)));
}
// There is none for unsigned.
template float* DeviceContext::Alloc<float>(DenseTensor*) const;
}  // namespace phi
