// A fork's helpers include the tensor of Paddle's C++ API, and kernels do not
// use it. The fork's own header declares DDim in a way that clashes with ours.
#pragma once

#include "paddle/phi/common/backend.h"
#include "paddle/phi/core/dense_tensor.h"

namespace paddle::experimental {
class Tensor;
}  // namespace paddle::experimental
