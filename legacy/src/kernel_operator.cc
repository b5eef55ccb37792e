#include "fluid2phi/kernel_operator.h"

#include <optional>

#include "fluid2phi/kernel_run.h"

namespace fluid2phi {
namespace {

namespace errors = common::errors;
namespace fluid = paddle::framework;
using FluidType = fluid::proto::VarType::Type;

// Folds the types of the tensors in `slot` into `agreed`.
void AgreeOnType(const fluid::ExecutionContext& ctx, const std::string& slot,
                 std::optional<FluidType>* agreed) {
  for (const fluid::Variable* var : ctx.MultiInputVar(slot)) {
    if (var == nullptr || !VarIsTensor(*var)) continue;
    const fluid::Tensor& tensor = *GetLoDTensorOrSelectedRowsValueFromVar(*var);
    PADDLE_ENFORCE(tensor.IsInitialized(),
                   errors::InvalidArgument("Input %s of %s has no data.", slot,
                                           ctx.Type()));
    if (!agreed->has_value()) *agreed = tensor.type();
    PADDLE_ENFORCE_EQ(tensor.dtype(),
                      fluid::TransToPhiDataType(agreed->value()),
                      errors::InvalidArgument(
                          "Input %s of %s differs in type from the others.",
                          slot, ctx.Type()));
  }
}

}  // namespace

void KernelOperator::InferShape(fluid::InferShapeContext* ctx) const {
  PADDLE_ENFORCE_NOT_NULL(
      Info().infer_shape,
      errors::NotFound("Operator %s has no InferShape.", type_));
  Info().infer_shape(ctx);
}

FluidType KernelOperator::IndicateVarDataType(
    const fluid::ExecutionContext& ctx, const std::string& slot) const {
  std::optional<FluidType> type;
  AgreeOnType(ctx, slot, &type);
  if (!type)
    PADDLE_THROW(errors::InvalidArgument("Input %s of %s holds no tensor.",
                                         slot, type_));
  return *type;
}

FluidType KernelOperator::IndicateOrPromoteVarDataTypes(
    const fluid::ExecutionContext& ctx, const std::string& first,
    const std::string& second) const {
  return fluid::PromoteTypesIfComplexExists(IndicateVarDataType(ctx, first),
                                            IndicateVarDataType(ctx, second));
}

FluidType KernelOperator::TypeOfAllInputs(
    const fluid::ExecutionContext& ctx) const {
  std::optional<FluidType> type;
  for (const auto& input : inputs_) AgreeOnType(ctx, input.first, &type);
  if (!type)
    PADDLE_THROW(
        errors::NotFound("No input of %s tells its data type.", type_));
  return *type;
}

void KernelOperator::RunImpl(const fluid::Scope& scope,
                             const paddle::platform::Place& place) const {
  KernelRun(*this, scope, place).RunRouted();
}

}  // namespace fluid2phi
