#pragma once

#include <memory>

#include "fluid2phi/device.h"
#include "fluid2phi/internal/dialect.h"
#include "paddle/fluid/platform/place.h"
#include "paddle/phi/core/stream.h"

namespace phi {
class DeviceContext;
}  // namespace phi

#ifndef FLUID2PHI_SINCE_2_3
namespace paddle::platform {
class DeviceContext;
}  // namespace paddle::platform
#endif

namespace paddle::memory {

using ::phi::Allocation;
using AllocationPtr = std::shared_ptr<Allocation>;

namespace allocation {
using memory::Allocation;
using memory::AllocationPtr;
}  // namespace allocation

inline AllocationPtr Alloc(const platform::Place& place, size_t size) {
  return ::fluid2phi::Allocate(place, size);
}
inline AllocationPtr Alloc(const platform::Place& place, size_t size,
                           const ::phi::Stream& /*stream*/) {
  return Alloc(place, size);
}
inline std::shared_ptr<Allocation> AllocShared(const platform::Place& place,
                                               size_t size) {
  return Alloc(place, size);
}
#ifndef FLUID2PHI_SINCE_2_3
AllocationPtr Alloc(const platform::DeviceContext& dev_ctx, size_t size);
#endif
AllocationPtr Alloc(const ::phi::DeviceContext& dev_ctx, size_t size);

}  // namespace paddle::memory
