#pragma once

#include "paddle/fluid/framework/op_kernel_type.h"
#include "paddle/fluid/framework/tensor_util.h"

namespace paddle::framework {

inline void TransDataType(const OpKernelType& /*from*/, const OpKernelType& to,
                          const Tensor& in, ::phi::DenseTensor* out) {
  CastTensor(in, to.data_type_, out);
}

}  // namespace paddle::framework
