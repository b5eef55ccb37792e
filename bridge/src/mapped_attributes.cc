#include "mapped_attributes.h"

#include <algorithm>
#include <type_traits>

#include "argument_mapping.h"

namespace fluid2phi {
namespace {

namespace fluid = paddle::framework;
namespace errors = common::errors;
using phi::AttributeType;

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

template <typename T>
void AppendEntries(const phi::DenseTensor& tensor,
                   std::vector<int64_t>* entries) {
  const T* values = tensor.data<T>();
  entries->insert(entries->end(), values, values + tensor.numel());
}

}  // namespace

MappedAttributes::MappedAttributes(const fluid::InferShapeContext& op,
                                   const phi::KernelSignature::Names& names,
                                   const std::vector<AttributeType>& types) {
  CheckMappedCount(op.OpType(), "attributes", names.size(), types.size());
  for (size_t i = 0; i < types.size(); ++i) {
    const std::string name = names[i];
    const AttributeType type = types[i];
    if (!op.HasAttr(name) && op.HasInputs(name)) {
      PADDLE_ENFORCE(
          type == AttributeType::SCALAR || type == AttributeType::INT_ARRAY,
          errors::InvalidArgument(
              "Input %s of %s can only fill a Scalar or an IntArray.", name,
              op.OpType()));
      values_.push_back(Placeholder(op.GetInputsDim(name), type));
      sources_.push_back({i, name});
      continue;
    }
    values_.push_back(
        std::visit([type](const auto& value) { return Convert(value, type); },
                   op.Attrs().GetAttr(name)));
    PADDLE_ENFORCE(
        values_.back().index() != 0,
        errors::InvalidArgument(
            "Attribute %s of %s does not fit the type of its phi parameter.",
            name, op.OpType()));
  }
}

void MappedAttributes::ReadTensors(const fluid::RuntimeContext& variables) {
  for (const auto& [index, slot] : sources_) {
    const std::vector<fluid::Variable*>& list = variables.inputs.at(slot);
    if (auto* scalar = std::get_if<phi::Scalar>(&values_[index])) {
      *scalar = phi::Scalar(list.front()->Get<phi::DenseTensor>());
      continue;
    }
    entries_.clear();
    for (const fluid::Variable* variable : list) {
      const auto& tensor = variable->Get<phi::DenseTensor>();
      PADDLE_ENFORCE(list.size() == 1 || tensor.numel() == 1,
                     errors::InvalidArgument(
                         "Each tensor of an IntArray holds one entry."));
      phi::DenseTensor on_host;
      on_host.ShareDataWith(tensor);
      if (!IsHostMemory(tensor.place()))
        phi::Copy(internal::ContextForCopy(tensor.place(), phi::CPUPlace()),
                  tensor, phi::CPUPlace(), /*blocking=*/true, &on_host);
      (tensor.dtype() == phi::DataType::INT32
           ? AppendEntries<int32_t>
           : AppendEntries<int64_t>)(on_host, &entries_);
    }
    auto& array = std::get<phi::IntArray>(values_[index]);
    if (array.GetData() != entries_)
      array = MarkedFromTensor(phi::IntArray(entries_));
  }
}

}  // namespace fluid2phi
