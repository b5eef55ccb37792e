#include "checker/run/stand_in.h"

#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/fluid/framework/operator.h"
#include "src/argument_mapping.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;

// An operator is made by a plain function, so these are how it learns.
const fluid::OpInfo* stood_in_for = nullptr;
phi::DataType stand_in_type = phi::DataType::UNDEFINED;

class StandIn final : public KernelOperator {
 public:
  using KernelOperator::KernelOperator;

  void InferShape(fluid::InferShapeContext* context) const override {
    PADDLE_ENFORCE_NOT_NULL(
        real(),
        common::errors::NotFound("The port of %s has no InferMeta.", Type()));
    if (stood_in_for->infer_shape != nullptr)
      return stood_in_for->infer_shape(context);
    real()->InferShape(context);
  }

  fluid::OpKernelType KeyForRun(
      const fluid::ExecutionContext& context) const override {
    if (real() != nullptr) return real()->KeyForRun(context);
    return {stand_in_type, context.GetPlace()};
  }

  fluid::OpKernelType KeyForInput(
      const std::string& slot, const fluid::Tensor& tensor,
      const fluid::OpKernelType& expected) const override {
    return {real() != nullptr
                ? real()->KeyForInput(slot, tensor, expected).data_type_
                : expected.data_type_,
            tensor.place(), tensor.layout()};
  }

 private:
  const KernelOperator* real() const {
    return dynamic_cast<const KernelOperator*>(real_.get());
  }

  std::unique_ptr<OperatorBase> real_ =
      stood_in_for != nullptr
          ? stood_in_for->create(Type(), Inputs(), Outputs(), Attrs())
          : nullptr;
};

}  // namespace

StandInOperator::StandInOperator(const Case& call) {
  stand_in_type = call.kernel_type;
  stood_in_for = stand_in_type == phi::DataType::UNDEFINED
                     ? &fluid::OpInfoMap::Instance().Get(call.op)
                     : nullptr;
  fluid::OpInfo& info = operators_.AddOperator(call.op);
  if (stood_in_for != nullptr) info = *stood_in_for;
  info.create = [](const std::string& type,
                   const fluid::VariableNameMap& inputs,
                   const fluid::VariableNameMap& outputs,
                   const fluid::AttributeMap& attrs)
      -> std::unique_ptr<fluid::OperatorBase> {
    return std::make_unique<StandIn>(type, inputs, outputs, attrs);
  };
  info.infer_shape = nullptr;
  if (call.build_time) {
    info.infer_shape = [](fluid::InferShapeContext* context) {
      PADDLE_ENFORCE(
          RunPortsInferMeta(context),
          common::errors::NotFound("The port of %s has no InferMeta.",
                                   context->OpType()));
    };
  }
  before_ = UseOperatorRegistry(&operators_);
}

StandInOperator::~StandInOperator() { UseOperatorRegistry(before_); }

bool RunPortsInferMeta(fluid::InferShapeContext* context) {
  const auto& infer_metas = phi::MetaFnFactory::Instance();
  for (const MappingFor purpose :
       {MappingFor::kInferMeta, MappingFor::kKernel}) {
    const std::string name = MapArguments(*context, purpose).name;
    if (!infer_metas.Contains(name)) continue;
    RunInferMeta(infer_metas.Get(name), context);
    return true;
  }
  return false;
}

}  // namespace fluid2phi::checker
