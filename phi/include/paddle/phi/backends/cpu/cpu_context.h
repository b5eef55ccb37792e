#pragma once

#include "paddle/phi/core/device_context.h"

namespace Eigen {
struct DefaultDevice;
}  // namespace Eigen

namespace phi {

class CPUContext : public DeviceContext {
 public:
  CPUContext() : DeviceContext(CPUPlace()) {}
  explicit CPUContext(const Place& place) : DeviceContext(place) {}

  Eigen::DefaultDevice* eigen_device() const;
};

}  // namespace phi
