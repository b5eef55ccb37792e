// Read-only copies of host arrays on a device, for framework::Vector.
#pragma once

#include <cstddef>

#include "paddle/phi/common/place.h"

namespace fluid2phi::internal {

// Valid until this thread's innermost DeviceCopyScope ends.
const void* CopyToDevice(const phi::Place& place, const void* data,
                         size_t size);

// Lives as long as a kernel runs.
class DeviceCopyScope {
 public:
  DeviceCopyScope();
  DeviceCopyScope(const DeviceCopyScope&) = delete;
  DeviceCopyScope& operator=(const DeviceCopyScope&) = delete;
  ~DeviceCopyScope();

 private:
  size_t outer_copies_;
};

}  // namespace fluid2phi::internal
