#pragma once

#include "paddle/fluid/platform/dynload/cublas.h"

namespace phi::dynload {
using namespace ::paddle::platform::dynload;
}  // namespace phi::dynload
