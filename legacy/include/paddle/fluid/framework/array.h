#pragma once

#include "paddle/common/array.h"

namespace paddle::framework {
using ::common::Array;
}  // namespace paddle::framework
