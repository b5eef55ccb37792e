#include "wrapper/static_layout.h"

#include <algorithm>

#include "wrapper/gradient.h"

namespace wrapper {

size_t RoomFor(const Run& run) {
  std::optional<size_t> count;
  for (const SlotParameter& output : FunctionOf(*run.op).outputs) {
    if (output.is_list)
      count = count.value_or(0) + EntriesOf(run.outputs, output.name).size();
  }
  if (!count) return 0;
  for (const size_t room : kRoomsForEntries) {
    if (*count <= room) return room;
  }
  PADDLE_THROW(common::errors::InvalidArgument(
      "In a static program, the list outputs of %s hold at most %d tensors, "
      "not %d.",
      run.type, *std::rbegin(kRoomsForEntries), *count));
}

StaticLayout::StaticLayout(const Operator& op, size_t room)
    : name(CustomName(op.name + "_op_static" +
                      (room > 0 ? std::to_string(room) : ""))),
      function_(FunctionOf(op)) {
  const auto add_output = [this](std::string output, bool is_read,
                                 bool has_read_gradient) {
    if (is_read) kept_outputs.push_back(outputs.size());
    if (has_read_gradient) output_gradients.push_back(outputs.size());
    outputs.push_back(std::move(output));
  };
  bool reads_list = false;
  bool reads_list_gradient = false;
  for (const SlotParameter& output : function_.outputs) {
    const bool is_read = ReadsOutput(op, output.name);
    const bool has_read_gradient = ReadsGradientOf(op, output.name);
    if (output.is_list) {
      reads_list |= is_read;
      reads_list_gradient |= has_read_gradient;
    } else {
      add_output(output.parameter, is_read, has_read_gradient);
    }
  }
  for (size_t i = 0; i < room; ++i)
    add_output("Entry" + std::to_string(i), reads_list, reads_list_gradient);

  const std::vector<SlotParameter>& inputs = function_.inputs;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!HasGradientFor(op, inputs[i].name)) continue;
    differentiable.push_back(i);
    differentiates_list |= inputs[i].is_list;
  }
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (ReadsInput(op, inputs[i].name) ||
        (differentiates_list && HasGradientFor(op, inputs[i].name)))
      kept_inputs.push_back(i);
  }
  has_gradient = !differentiable.empty();
}

std::vector<std::optional<size_t>> StaticLayout::EntriesOfOutputs(
    const Run& run) const {
  std::vector<std::optional<size_t>> plain;
  std::vector<std::optional<size_t>> listed;
  size_t position = 0;
  for (const SlotParameter& output : function_.outputs) {
    const size_t count = EntriesOf(run.outputs, output.name).size();
    if (!output.is_list && count == 0) plain.emplace_back();
    for (size_t i = 0; i < count; ++i)
      (output.is_list ? listed : plain).emplace_back(position++);
  }
  plain.insert(plain.end(), listed.begin(), listed.end());
  plain.resize(outputs.size());
  return plain;
}

}  // namespace wrapper
