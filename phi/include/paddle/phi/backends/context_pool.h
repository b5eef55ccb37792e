#pragma once

#include "paddle/phi/core/device_context.h"

namespace phi {

class DeviceContextPool {
 public:
  static DeviceContextPool& Instance();

  // One context per place, alive until the process ends.
  DeviceContext* Get(const Place& place);
};

}  // namespace phi
