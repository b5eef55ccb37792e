#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/kernels/funcs/for_range.h"

namespace paddle::platform {
using ::phi::funcs::ForRange;
}  // namespace paddle::platform
