#include "paddle/fluid/framework/operator.h"

#include <optional>

#include "fluid2phi/kernel_run.h"

namespace paddle::framework {
namespace {

namespace errors = platform::errors;
using DataType = proto::VarType::Type;

// Folds the types of the tensors in `slot` into `agreed`.
void AgreeOnType(const ExecutionContext& ctx, const std::string& slot,
                 std::optional<DataType>* agreed) {
  for (const Variable* var : ctx.MultiInputVar(slot)) {
    if (var == nullptr || !VarIsTensor(*var)) continue;
    const Tensor& tensor = *GetLoDTensorOrSelectedRowsValueFromVar(*var);
    PADDLE_ENFORCE(tensor.IsInitialized(),
                   errors::InvalidArgument("Input %s of %s has no data.", slot,
                                           ctx.Type()));
    if (!agreed->has_value()) *agreed = tensor.type();
    PADDLE_ENFORCE_EQ(tensor.dtype(), TransToPhiDataType(agreed->value()),
                      errors::InvalidArgument(
                          "Input %s of %s differs in type from the others.",
                          slot, ctx.Type()));
  }
}

}  // namespace

void OperatorWithKernel::InferShape(InferShapeContext* ctx) const {
  PADDLE_ENFORCE_NOT_NULL(
      Info().infer_shape,
      errors::NotFound("Operator %s has no InferShape.", type_));
  Info().infer_shape(ctx);
}

DataType OperatorWithKernel::IndicateVarDataType(
    const ExecutionContext& ctx, const std::string& slot) const {
  std::optional<DataType> type;
  AgreeOnType(ctx, slot, &type);
  if (!type)
    PADDLE_THROW(errors::InvalidArgument("Input %s of %s holds no tensor.",
                                         slot, type_));
  return *type;
}

DataType OperatorWithKernel::IndicateOrPromoteVarDataTypes(
    const ExecutionContext& ctx, const std::string& first,
    const std::string& second) const {
  return PromoteTypesIfComplexExists(IndicateVarDataType(ctx, first),
                                     IndicateVarDataType(ctx, second));
}

OpKernelType OperatorWithKernel::GetExpectedKernelType(
    const ExecutionContext& ctx) const {
  std::optional<DataType> type;
  for (const auto& input : inputs_) AgreeOnType(ctx, input.first, &type);
  if (!type)
    PADDLE_THROW(
        errors::NotFound("No input of %s tells its data type.", type_));
  return {*type, ctx.GetPlace()};
}

OpKernelType OperatorWithKernel::GetKernelTypeForVar(
    const std::string& /*slot*/, const Tensor& tensor,
    const OpKernelType& expected) const {
  return {expected.data_type_, tensor.place(), tensor.layout()};
}

void OperatorWithKernel::RunImpl(const Scope& scope,
                                 const platform::Place& place) const {
  fluid2phi::KernelRun(*this, scope, place).RunRouted();
}

}  // namespace paddle::framework
