#pragma once

#include <vector>

#include "paddle/fluid/framework/lod_tensor.h"

namespace paddle::framework {
using LoDTensorArray = std::vector<LoDTensor>;
}  // namespace paddle::framework
