#include "wrapper/run.h"

#include <algorithm>

#include "paddle/phi/common/type_promotion.h"
#include "paddle/phi/common/type_traits.h"
#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/tensors.h"

namespace wrapper {
namespace {

phi::DataType SourceType(const Run& run, const TypeRule& rule) {
  for (const Argument& source : rule.sources) {
    if (source.kind == Argument::Kind::kAttribute) {
      const int number = std::get<int>(run.Attribute(source.name));
      if (number >= 0) return phi::TransToPhiDataType(number);
      continue;
    }
    const Entries& entries = EntriesOf(run.inputs, source.name);
    const auto filled = std::find_if(
        entries.begin(), entries.end(),
        [](const VariablePtr& each) { return each->tensor.numel() != 0; });
    if (!entries.empty())
      return (filled != entries.end() ? *filled : entries.front())
          ->tensor.dtype();
  }
  return rule.otherwise;
}

phi::DenseTensor WithMemory(const phi::DenseTensor& result,
                            const phi::Place& place) {
  if (IsFilled(result)) return MovedTo(result, place);
  std::vector<int64_t> dims = common::vectorize(result.dims());
  if (std::any_of(dims.begin(), dims.end(),
                  [](int64_t size) { return size < 0; }))
    dims = {0};
  phi::DenseTensor blank = Zeros(dims, result.dtype(), place);
  blank.set_lod(result.lod());
  return blank;
}

}  // namespace

VariablePtr NewVariable(phi::DenseTensor tensor) {
  return std::make_shared<Variable>(Variable{std::move(tensor)});
}

VariablePtr NewVariable(const paddle::Tensor& tensor) {
  if (!tensor.is_selected_rows()) {
    VariablePtr variable = NewVariable(Dense(tensor));
    // In fluid, a single number has the shape [1].
    if (tensor.dims().size() == 0) variable->tensor.Resize({1});
    return variable;
  }
  const auto& sparse = static_cast<const phi::SelectedRows&>(*tensor.impl());
  return std::make_shared<Variable>(
      Variable{sparse.value(), sparse.height(), sparse.rows()});
}

VariablePtr EmptyVariable() {
  auto variable = std::make_shared<Variable>();
  // As fluid's new tensors are. Paddle's have no rank.
  variable->tensor.Resize({0});
  return variable;
}

const Entries& EntriesOf(const Slots& slots, std::string_view name) {
  static const Entries none;
  for (const auto& [slot, entries] : slots) {
    if (slot == name) return entries;
  }
  return none;
}

VariablePtr SoleEntry(const Slots& slots, std::string_view name) {
  const Entries& entries = EntriesOf(slots, name);
  return entries.size() == 1 ? entries.front() : nullptr;
}

Entries AllEntries(const Slots& slots) {
  Entries all;
  for (const auto& slot : slots)
    all.insert(all.end(), slot.second.begin(), slot.second.end());
  return all;
}

const hosted::Value* Run::FindAttribute(std::string_view name) const {
  for (const auto& [key, value] : *attributes) {
    if (key == name) return &value;
  }
  return nullptr;
}

const hosted::Value& Run::Attribute(std::string_view name) const {
  const hosted::Value* value = FindAttribute(name);
  if (value == nullptr)
    PADDLE_THROW(common::errors::NotFound("%s was given no attribute %s.", type,
                                          std::string(name)));
  return *value;
}

phi::DataType Run::TypeBy(const TypeRule& rule) const {
  phi::DataType dtype = SourceType(*this, rule);
  if (const VariablePtr second = SoleEntry(inputs, rule.promoted_by)) {
    const phi::DataType other = second->tensor.dtype();
    if (phi::IsComplexType(dtype) || phi::IsComplexType(other))
      dtype = phi::promoteTypes(dtype, other);
  }
  switch (rule.kin) {
    case TypeRule::Kin::kReal:
      return phi::IsComplexType(dtype) ? phi::dtype::ToReal(dtype) : dtype;
    case TypeRule::Kin::kComplex:
      return phi::IsComplexType(dtype) ? dtype : phi::dtype::ToComplex(dtype);
    case TypeRule::Kin::kWidened:
      return dtype == phi::DataType::FLOAT16 || dtype == phi::DataType::BFLOAT16
                 ? phi::DataType::FLOAT32
                 : dtype;
    case TypeRule::Kin::kSame:
      break;
  }
  return dtype;
}

void FinishOutputs(const Run& run, const phi::Place& place) {
  Entries others = AllEntries(run.inputs);
  for (const VariablePtr& output : AllEntries(run.outputs)) {
    if (!output) continue;
    output->tensor.set_layout(phi::DataLayout::NCHW);
    phi::DenseTensor result = WithMemory(output->tensor, place);
    if (std::any_of(others.begin(), others.end(), [&](const VariablePtr& each) {
          return each && each->tensor.IsSharedBufferWith(result);
        }))
      result = CopyOf(result);
    output->tensor = WithOwnVersion(result);
    others.push_back(output);
  }
}

}  // namespace wrapper
