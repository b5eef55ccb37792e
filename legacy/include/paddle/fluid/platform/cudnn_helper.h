// cuDNN is not offered. Plain CUDA kernels include this header for the type in
// which they accumulate.
#pragma once

#include <type_traits>

#include "paddle/fluid/framework/operator.h"

namespace paddle::platform {

template <typename T>
struct CudnnDataType {
  using BatchNormParamType =
      std::conditional_t<std::is_same_v<T, double>, double, float>;
  using ScalingParamType = const BatchNormParamType;
};

}  // namespace paddle::platform
