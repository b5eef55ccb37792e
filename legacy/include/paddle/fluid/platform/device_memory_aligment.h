#pragma once

#include <cstddef>

#include "paddle/fluid/platform/place.h"

namespace paddle::platform {

// `size`, rounded up to `unit` bytes; by default, to the least that fluid's
// allocator gave out on that place.
inline size_t Alignment(size_t size, const ::phi::Place& place, int unit = -1) {
  if (unit <= 0) unit = is_cpu_place(place) ? 4096 : 256;
  return (size + unit - 1) / unit * unit;
}

}  // namespace paddle::platform
