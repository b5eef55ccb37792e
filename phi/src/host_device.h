#pragma once

#include <memory>

#include "fluid2phi/device.h"

namespace fluid2phi {

std::shared_ptr<Device> MakeHostDevice();

}  // namespace fluid2phi
