#pragma once

#include "fluid2phi/internal/dialect.h"
#include "paddle/fluid/framework/tensor.h"
#include "paddle/phi/kernels/funcs/eigen/common.h"

#ifndef FLUID2PHI_SINCE_2_3
FLUID2PHI_DEFINE_EIGEN_TRAITS(::paddle::platform)
#endif

namespace paddle::framework {
using ::phi::EigenDim;
using ::phi::EigenMatrix;
using ::phi::EigenScalar;
using ::phi::EigenTensor;
using ::phi::EigenVector;
using ::phi::To32BitIndex;
}  // namespace paddle::framework

// Paddle 2.0's Eigen lets a mask be compared with a number, as in `a + b > 0`.
// Today's takes that number for another tensor.
namespace Eigen {
template <
    typename Mask,
    typename = std::enable_if_t<
        std::is_base_of_v<TensorBase<Mask, ReadOnlyAccessors>, Mask>>,
    typename = std::enable_if_t<std::is_same_v<typename Mask::Scalar, bool>>>
EIGEN_DEVICE_FUNC auto operator>(const Mask& mask, int number) {
  return mask.operator>(static_cast<bool>(number));
}
}  // namespace Eigen
