#pragma once

#include "paddle/fluid/platform/dynload/curand.h"

namespace phi::dynload {
using namespace ::paddle::platform::dynload;
}  // namespace phi::dynload
