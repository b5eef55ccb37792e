#pragma once

#include "paddle/common/layout.h"

namespace phi {
using ::common::DataLayoutToString;
using ::common::StringToDataLayout;
}  // namespace phi
