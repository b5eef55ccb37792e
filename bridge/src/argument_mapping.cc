#include "argument_mapping.h"

#include <algorithm>
#include <type_traits>

#include "paddle/fluid/framework/op_info.h"
#include "paddle/phi/core/compat/op_utils.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;
namespace errors = common::errors;
using phi::AttributeType;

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

template <typename T>
constexpr bool kIsNumberList = false;
template <typename T>
constexpr bool kIsNumberList<std::vector<T>> = std::is_arithmetic_v<T>;

// Empty if `value` cannot be given as a `type`.
template <typename T>
phi::Attribute Convert(const T& value, AttributeType type) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    if (type == AttributeType::SCALAR) return phi::Scalar(value);
  }
  if constexpr (std::is_same_v<T, std::string>) {
    if (type == AttributeType::DATA_LAYOUT)
      return common::StringToDataLayout(value);
  }
  if constexpr (std::is_same_v<T, int>) {
    if (type == AttributeType::DATA_TYPE) return phi::TransToPhiDataType(value);
    if (type == AttributeType::INT64) return int64_t{value};
  }
  if constexpr (std::is_same_v<T, float>) {
    if (type == AttributeType::FLOAT64) return double{value};
  }
  if constexpr (std::is_same_v<T, int> || std::is_same_v<T, int64_t>) {
    if (type == AttributeType::INT_ARRAY)
      return phi::IntArray({int64_t{value}});
  }
  if constexpr (std::is_same_v<T, std::vector<int>> ||
                std::is_same_v<T, std::vector<int64_t>>) {
    if (type == AttributeType::INT_ARRAY) return phi::IntArray(value);
    if (type == AttributeType::INT64S)
      return std::vector<int64_t>(value.begin(), value.end());
  }
  if constexpr (kIsNumberList<T>) {
    if (type == AttributeType::SCALARS)
      return std::vector<phi::Scalar>(value.begin(), value.end());
  }
  if constexpr (!std::is_pointer_v<T>) {
    phi::Attribute same(std::in_place_type<T>, value);
    if (same.index() == static_cast<size_t>(type)) return same;
  }
  return {};
}

template <typename Value>
Value MarkedFromTensor(Value value) {
  value.SetFromTensor(true);
  return value;
}

// At build time the values are unknown, and -1 stands for each.
phi::Attribute Placeholder(const std::vector<fluid::DDim>& shapes,
                           AttributeType type) {
  if (type == AttributeType::SCALAR) return MarkedFromTensor(phi::Scalar(-1));
  const int64_t count = shapes.size() > 1
                            ? static_cast<int64_t>(shapes.size())
                            : std::max<int64_t>(product(shapes.front()), 1);
  return MarkedFromTensor(phi::IntArray(std::vector<int64_t>(count, -1)));
}

phi::Attribute FromTensors(const fluid::InferShapeContext& op,
                           const std::string& slot, AttributeType type) {
  PADDLE_ENFORCE(
      type == AttributeType::SCALAR || type == AttributeType::INT_ARRAY,
      errors::InvalidArgument(
          "Input %s of %s can only fill a Scalar or an IntArray.", slot,
          op.OpType()));
  if (!op.IsRuntime()) return Placeholder(op.GetInputsDim(slot), type);
  std::vector<phi::DenseTensor> tensors;
  for (const fluid::InferShapeVarPtr variable : op.GetInputVarPtrs(slot)) {
    tensors.push_back(
        std::get<fluid::Variable*>(variable)->Get<phi::DenseTensor>());
  }
  if (type == AttributeType::SCALAR) return phi::Scalar(tensors.front());
  return tensors.size() == 1 ? phi::IntArray(tensors.front())
                             : phi::IntArray(tensors);
}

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

phi::Attribute MapAttribute(const fluid::InferShapeContext& op,
                            const std::string& name, AttributeType type) {
  if (!op.HasAttr(name) && op.HasInputs(name))
    return FromTensors(op, name, type);
  phi::Attribute mapped =
      std::visit([type](const auto& value) { return Convert(value, type); },
                 op.Attrs().GetAttr(name));
  PADDLE_ENFORCE(
      mapped.index() != 0,
      errors::InvalidArgument(
          "Attribute %s of %s does not fit the type of its phi parameter.",
          name, op.OpType()));
  return mapped;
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
