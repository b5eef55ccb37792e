#pragma once

#include "paddle/fluid/platform/dynload/cudnn.h"

namespace phi::dynload {
using namespace ::paddle::platform::dynload;
}  // namespace phi::dynload
