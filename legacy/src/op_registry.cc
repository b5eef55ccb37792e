#include "paddle/fluid/framework/op_registry.h"

#include <algorithm>
#include <utility>

namespace paddle::framework {
namespace {

namespace errors = platform::errors;

thread_local OpInfoMap* registry_of_this_thread = nullptr;

void RequireSlots(const std::string& type,
                  const std::deque<OpSchema::Slot>& declared,
                  const VariableNameMap& given) {
  for (const OpSchema::Slot& slot : declared) {
    PADDLE_ENFORCE(
        slot.dispensable || given.count(slot.name) > 0,
        errors::NotFound("Operator %s needs slot %s.", type, slot.name));
  }
}

}  // namespace

OpInfoMap& OpInfoMap::Instance() {
  static auto* const of_the_process = new OpInfoMap;
  return registry_of_this_thread != nullptr ? *registry_of_this_thread
                                            : *of_the_process;
}

std::vector<std::string> OpInfoMap::Types() const {
  std::vector<std::string> types;
  for (const auto& [type, info] : infos_) {
    if (info.create != nullptr) types.push_back(type);
  }
  std::sort(types.begin(), types.end());
  return types;
}

bool OpInfoMap::Has(const std::string& type) const {
  const auto found = infos_.find(type);
  return found != infos_.end() && found->second.create != nullptr;
}

const OpInfo& OpInfoMap::Get(const std::string& type) const {
  PADDLE_ENFORCE(Has(type),
                 errors::NotFound("Operator %s is not registered.", type));
  return infos_.at(type);
}

OpInfo& OpInfoMap::AddOperator(const std::string& type) {
  PADDLE_ENFORCE(!Has(type), errors::AlreadyExists(
                                 "Operator %s is registered twice.", type));
  return infos_[type];
}

void OpInfoMap::AddKernel(const std::string& type, const OpKernelType& key,
                          OpKernelFunc kernel) {
  // A list that names one kernel twice, as int and int32_t, is harmless.
  const auto held = infos_[type].kernels.emplace(key, kernel).first;
  PADDLE_ENFORCE(
      held->second == kernel,
      errors::AlreadyExists("Operator %s has two kernels for %s on %s.", type,
                            TransToPhiDataType(key.data_type_), key.place_));
}

void RunInferShape(InferShapeContext* ctx) {
  const OpInfo& info = OpInfoMap::Instance().Get(ctx->OpType());
  if (info.infer_shape != nullptr) {
    info.infer_shape(ctx);
    return;
  }
  const auto op = info.create(ctx->OpType(), {}, {}, {});
  const auto* with_kernel =
      dynamic_cast<const fluid2phi::KernelOperator*>(op.get());
  PADDLE_ENFORCE_NOT_NULL(
      with_kernel,
      errors::NotFound("Operator %s has no InferShape.", ctx->OpType()));
  with_kernel->InferShape(ctx);
}

std::unique_ptr<OperatorBase> OpRegistry::CreateOp(
    const std::string& type, const VariableNameMap& inputs,
    const VariableNameMap& outputs, AttributeMap attrs) {
  const OpInfo& info = OpInfoMap::Instance().Get(type);
  RequireSlots(type, info.schema.inputs, inputs);
  RequireSlots(type, info.schema.outputs, outputs);
  info.schema.checker.Check(&attrs);
  return info.create(type, inputs, outputs, attrs);
}

std::unique_ptr<OperatorBase> OpRegistry::CreateOp(const OpDesc& op) {
  return CreateOp(op.Type(), op.Inputs(), op.Outputs(), op.GetAttrMap());
}

}  // namespace paddle::framework

paddle::framework::OpInfoMap* fluid2phi::UseOperatorRegistry(
    paddle::framework::OpInfoMap* operators) {
  return std::exchange(paddle::framework::registry_of_this_thread, operators);
}

void fluid2phi::internal::AddOpKernel(const char* type,
                                      const std::string& library,
                                      const phi::Place& place,
                                      int customized_value, phi::DataType dtype,
                                      paddle::framework::OpKernelFunc kernel) {
  namespace fluid = paddle::framework;
  fluid::OpKernelType key(fluid::TransToProtoVarType(dtype), place);
  key.customized_type_value_ = customized_value;
  if (library == "CUDNN") key.library_type_ = fluid::LibraryType::kCUDNN;
  if (library == "MKLDNN") key.library_type_ = fluid::LibraryType::kMKLDNN;
  fluid::OpInfoMap::Instance().AddKernel(type, key, kernel);
}
