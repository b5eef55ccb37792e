#pragma once

#include "paddle/fluid/framework/op_kernel_type.h"
#include "paddle/fluid/framework/tensor_util.h"

namespace paddle::framework {

inline void TransDataType(const OpKernelType& /*from*/, const OpKernelType& to,
                          const Tensor& in, ::phi::DenseTensor* out) {
  CastTensor(in, to.data_type_, out);
}

// Keeps the real part of each element.
inline void TransComplexToReal(proto::VarType::Type to,
                               proto::VarType::Type /*from*/, const Tensor& in,
                               ::phi::DenseTensor* out) {
  CastTensor(in, to, out);
}

}  // namespace paddle::framework
