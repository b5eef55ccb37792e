#pragma once

#include "paddle/phi/core/generator.h"

namespace paddle::framework {
using ::phi::GetCPURandomEngine;
}  // namespace paddle::framework
