#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/common/transform.h"

namespace paddle::platform {
using ::phi::Transform;
}  // namespace paddle::platform
