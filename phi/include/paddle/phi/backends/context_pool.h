#pragma once

#include "paddle/phi/core/device_context.h"

namespace phi {

class CPUContext;
class GPUContext;

class DeviceContextPool {
 public:
  static DeviceContextPool& Instance();

  // One context per place, alive until the process ends.
  DeviceContext* Get(const Place& place);
  const CPUContext* GetByPlace(const CPUPlace& place);
  const GPUContext* GetByPlace(const GPUPlace& place);
};

}  // namespace phi
