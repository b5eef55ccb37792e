#include "cases/variables.h"

#include "absl/strings/str_cat.h"
#include "fluid2phi/device.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;

void WriteVariable(const TensorData& data, const phi::Place& kernel_place,
                   fluid::Variable* variable) {
  phi::DenseTensor* tensor = nullptr;
  if (data.is_sparse()) {
    auto* sparse = variable->GetMutable<fluid::SelectedRows>();
    sparse->set_height(data.height);
    sparse->set_rows(data.rows);
    tensor = sparse->mutable_value();
  } else {
    tensor = variable->GetMutable<phi::DenseTensor>();
  }
  tensor->set_meta({data.dtype, common::make_ddim(data.dims), data.layout});
  tensor->set_lod(data.lod);
  if (!data.has_memory) return;
  const phi::Place place =
      data.place.empty() ? kernel_place : ParsePlace(data.place);
  CopyBytes(place, tensor->mutable_data(place, data.dtype), phi::CPUPlace(),
            data.bytes.data(), data.bytes.size(), /*blocking=*/true);
}

TensorData ReadVariable(const fluid::Variable* variable,
                        const phi::Place& kernel_place) {
  if (variable == nullptr || !variable->IsInitialized()) return {};
  const phi::DenseTensor& tensor =
      *fluid::GetLoDTensorOrSelectedRowsValueFromVar(*variable);
  TensorData data{common::vectorize(tensor.dims()), tensor.dtype(),
                  tensor.layout(), tensor.lod()};
  if (variable->IsType<fluid::SelectedRows>()) {
    const auto& sparse = variable->Get<fluid::SelectedRows>();
    data.height = std::max<int64_t>(sparse.height(), 0);
    data.rows.assign(sparse.rows().begin(), sparse.rows().end());
  }
  const int64_t elements = CountElements(data.dims);
  const size_t size = elements * phi::SizeOf(tensor.dtype());
  data.has_memory =
      elements >= 0 && tensor.IsInitialized() && size <= tensor.memory_size();
  if (!data.has_memory) return data;
  if (tensor.place() != kernel_place) data.place = tensor.place().DebugString();
  data.bytes.resize(size);
  CopyBytes(phi::CPUPlace(), data.bytes.data(), tensor.place(), tensor.data(),
            size, /*blocking=*/true);
  return data;
}

// The first input with the output's memory, as its slot and its entry's name.
std::pair<std::string, std::string> InputSharedWith(
    const fluid::Variable* output, const fluid::VariableValueMap& inputs) {
  const phi::DenseTensor* tensor = AllocatedTensorIn(output);
  if (tensor == nullptr) return {};
  for (const auto& [slot, entries] : inputs) {
    for (size_t i = 0; i < entries.size(); ++i) {
      const phi::DenseTensor* input = AllocatedTensorIn(entries[i]);
      if (input != nullptr && input->IsSharedBufferWith(*tensor))
        return {slot, EntryName(slot, i, entries.size())};
    }
  }
  return {};
}

}  // namespace

std::string VariableName(const char* side, const std::string& slot,
                         size_t index) {
  return absl::StrCat(side, ".", slot, ".", index);
}

const phi::DenseTensor* AllocatedTensorIn(const fluid::Variable* variable) {
  if (variable == nullptr || !fluid::VarIsTensor(*variable)) return nullptr;
  const phi::DenseTensor* tensor =
      fluid::GetLoDTensorOrSelectedRowsValueFromVar(*variable);
  return tensor->IsInitialized() ? tensor : nullptr;
}

fluid::OpDesc DescribeCase(const Case& call) {
  fluid::VariableNameMap inputs;
  fluid::VariableNameMap outputs;
  for (const auto& [slot, tensors] : call.inputs) {
    auto& names = inputs[slot];
    for (size_t i = 0; i < tensors.size(); ++i)
      names.push_back(tensors[i].is_absent() ? fluid::kEmptyVarName
                                             : VariableName("in", slot, i));
  }
  for (const auto& [slot, wanted] : call.outputs) {
    auto& names = outputs[slot];
    const auto overwritten =
        call.same_variable ? call.in_place.find(slot) : call.in_place.end();
    for (size_t i = 0; i < wanted.size(); ++i) {
      names.push_back(!wanted[i] ? fluid::kEmptyVarName
                      : overwritten != call.in_place.end()
                          ? VariableName("in", overwritten->second, i)
                          : VariableName("out", slot, i));
    }
  }
  return {call.op, inputs, outputs, call.attrs};
}

void Populate(const Case& call, const fluid::OperatorBase& op,
              const phi::Place& place, fluid::Scope* scope) {
  for (const auto& [slot, tensors] : call.inputs) {
    for (size_t i = 0; i < tensors.size(); ++i) {
      if (!tensors[i].is_absent())
        WriteVariable(tensors[i], place, scope->Var(op.Inputs(slot)[i]));
    }
  }
  for (const auto& [slot, wanted] : call.outputs) {
    const std::vector<TensorData>& held = fluid::SlotEntries(call.held, slot);
    const auto overwritten = call.in_place.find(slot);
    for (size_t i = 0; i < wanted.size(); ++i) {
      if (!wanted[i]) continue;
      fluid::Variable* variable = scope->Var(op.Outputs(slot)[i]);
      if (variable->IsInitialized()) continue;
      if (i >= held.size()) {
        variable->GetMutable<phi::DenseTensor>();
      } else if (!held[i].is_absent()) {
        WriteVariable(held[i], place, variable);
      } else {
        continue;
      }
      if (overwritten == call.in_place.end()) continue;
      if (const phi::DenseTensor* input = AllocatedTensorIn(
              scope->FindVar(op.Inputs(overwritten->second).at(i))))
        fluid::GetMutableLoDTensorOrSelectedRowsValueFromVar(variable)
            ->phi::DenseTensor::ShareBufferWith(*input);
    }
  }
}

TensorsBySlot ReadVariables(const fluid::VariableValueMap& variables,
                            const phi::Place& place) {
  TensorsBySlot tensors;
  for (const auto& [slot, entries] : variables) {
    for (const fluid::Variable* variable : entries)
      tensors[slot].push_back(ReadVariable(variable, place));
  }
  return tensors;
}

Outcome ReadOutcome(const fluid::RuntimeContext& variables,
                    const phi::Place& place) {
  DeviceOf(place)->Wait(place.device);
  Outcome outcome;
  outcome.outputs = ReadVariables(variables.outputs, place);
  outcome.inputs = ReadVariables(variables.inputs, place);
  for (auto& [slot, tensors] : outcome.outputs) {
    for (size_t i = 0; i < tensors.size(); ++i)
      tensors[i].shares =
          InputSharedWith(variables.outputs.at(slot)[i], variables.inputs)
              .second;
  }
  return outcome;
}

Case Capture(const fluid::OperatorBase& op,
             const fluid::RuntimeContext& variables, const phi::Place& place) {
  Outcome before = ReadOutcome(variables, place);
  Case call{op.Type(), std::move(before.inputs), op.Attrs()};
  call.device = static_cast<uint8_t>(place.device);
  for (const auto& [slot, entries] : variables.outputs) {
    for (const fluid::Variable* variable : entries)
      call.outputs[slot].push_back(variable != nullptr);
    if (entries.empty()) continue;
    const std::string input =
        InputSharedWith(entries.front(), variables.inputs).first;
    const bool is_overwritten =
        !input.empty() && variables.inputs.at(input).size() == entries.size();
    if (is_overwritten) {
      call.in_place[slot] = input;
      call.same_variable |=
          variables.inputs.at(input).front() == entries.front();
    }
    for (TensorData& held : call.held[slot] = std::move(before.outputs[slot]))
      held.shares.clear();
  }
  return call;
}

}  // namespace fluid2phi::checker
