#include "argument_mapping.h"

#include <algorithm>

#include "paddle/fluid/framework/op_info.h"
#include "paddle/phi/core/compat/op_utils.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;
namespace errors = common::errors;

class MappingContext final : public phi::ArgumentMappingContext {
 public:
  MappingContext(const fluid::InferShapeContext& op, MappingFor purpose)
      : op_(op), purpose_(purpose) {}

  bool HasInput(const std::string& name) const override {
    return op_.HasInputs(name);
  }
  bool HasOutput(const std::string& name) const override {
    return op_.HasOutputs(name);
  }
  bool HasAttr(const std::string& name) const override {
    return op_.HasAttr(name);
  }
  std::any Attr(const std::string& name) const override {
    return std::visit([](const auto& value) { return std::any(value); },
                      op_.Attrs().GetAttr(name));
  }
  size_t InputSize(const std::string& name) const override {
    return op_.Inputs(name).size();
  }
  size_t OutputSize(const std::string& name) const override {
    return op_.Outputs(name).size();
  }
  bool IsDenseTensorInput(const std::string& name) const override {
    return Holds(name, fluid::proto::VarType::LOD_TENSOR);
  }
  bool IsSelectedRowsInput(const std::string& name) const override {
    return Holds(name, fluid::proto::VarType::SELECTED_ROWS);
  }
  bool IsSelectedRowsOutput(const std::string& name) const override {
    return HasOutput(name) && op_.GetOutputsVarType(name).front() ==
                                  fluid::proto::VarType::SELECTED_ROWS;
  }
  bool IsForInferShape() const override {
    return purpose_ == MappingFor::kInferMeta;
  }
  bool IsRuntime() const override { return op_.IsRuntime(); }

 private:
  bool Holds(const std::string& name, fluid::proto::VarType::Type type) const {
    return HasInput(name) && op_.GetInputsVarType(name).front() == type;
  }

  const fluid::InferShapeContext& op_;
  MappingFor purpose_;
};

}  // namespace

phi::KernelSignature MapArguments(const fluid::InferShapeContext& op,
                                  MappingFor purpose, size_t attribute_count) {
  if (const auto* mapping =
          phi::OpUtilsMap::Instance().GetArgumentMappingFn(op.OpType())) {
    return (*mapping)(MappingContext(op, purpose));
  }
  const fluid::OpSchema& schema =
      fluid::OpInfoMap::Instance().Get(op.OpType()).schema;
  phi::KernelSignature signature;
  signature.name = op.OpType().c_str();
  for (const auto& slot : schema.inputs)
    signature.input_names.push_back(slot.name.c_str());
  for (const auto& slot : schema.outputs)
    signature.output_names.push_back(slot.name.c_str());
  for (size_t i = 0; i < std::min(attribute_count, schema.attributes.size());
       ++i) {
    signature.attr_names.push_back(schema.attributes[i].c_str());
  }
  return signature;
}

void CheckMappedCount(const std::string& op_type, const char* what,
                      size_t mapped, size_t taken) {
  PADDLE_ENFORCE(
      mapped == taken,
      errors::InvalidArgument(
          "The mapping of %s names %d %s, but the function takes %d.", op_type,
          mapped, what, taken));
}

}  // namespace fluid2phi
