#include "paddle/fluid/framework/operator.h"

namespace paddle::framework {

OpKernelType OperatorWithKernel::GetExpectedKernelType(
    const ExecutionContext& ctx) const {
  return {TypeOfAllInputs(ctx), ctx.GetPlace()};
}

OpKernelType OperatorWithKernel::GetKernelTypeForVar(
    const std::string& /*slot*/, const Tensor& tensor,
    const OpKernelType& expected) const {
  return {expected.data_type_, tensor.place(), tensor.layout()};
}

}  // namespace paddle::framework
