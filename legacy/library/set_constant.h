// Fills a tensor that has memory, whatever its type and place.
#pragma once

#include "paddle/fluid/framework/operator.h"

namespace paddle {
namespace operators {
namespace math {

void set_constant(const platform::DeviceContext& dev_ctx,
                  framework::Tensor* tensor,
                  float value);  // NOLINT(readability-identifier-naming)

}  // namespace math
}  // namespace operators
}  // namespace paddle
