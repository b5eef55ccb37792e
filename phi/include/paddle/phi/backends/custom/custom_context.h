#pragma once

#include "paddle/phi/core/device_context.h"

namespace phi {

// The context of a device from a plug-in, or of pinned memory.
class CustomContext : public DeviceContext {
 public:
  explicit CustomContext(const Place& place) : DeviceContext(place) {}

  // The vendor's handle.
  void* stream() const;
};

}  // namespace phi
