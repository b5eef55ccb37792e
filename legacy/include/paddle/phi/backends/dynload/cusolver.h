#pragma once

#include "paddle/fluid/platform/dynload/cusolver.h"

namespace phi::dynload {
using namespace ::paddle::platform::dynload;
}  // namespace phi::dynload
