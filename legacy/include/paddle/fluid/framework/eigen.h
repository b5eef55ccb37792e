#pragma once

#include "paddle/fluid/framework/tensor.h"
#include "paddle/phi/kernels/funcs/eigen/common.h"

#ifndef FLUID2PHI_DIALECT_HYBRID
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
