#include "wrapper/shape_notes.h"

#include <algorithm>

#include "wrapper/tensors.h"

namespace wrapper {
namespace {

std::vector<std::string> SlotsOf(const Operator& op) {
  std::vector<std::string> names = op.outputs;
  for (const Input& input : op.inputs) names.push_back(input.name);
  return names;
}

}  // namespace

ShapeNotes::Entry ShapeNotes::Of(const phi::DenseTensor& tensor) {
  return {tensor.dtype(), common::vectorize(tensor.dims()), tensor.lod()};
}

phi::DenseTensor ShapeNotes::Pack(const Operator& op) const {
  std::vector<int64_t> numbers;
  const auto add_list = [&numbers](const auto& list) {
    numbers.push_back(list.size());
    numbers.insert(numbers.end(), list.begin(), list.end());
  };
  for (const std::string& name : SlotsOf(op)) {
    numbers.push_back(slots.at(name).size());
    for (const Entry& entry : slots.at(name)) {
      numbers.push_back(static_cast<int64_t>(entry.dtype));
      add_list(entry.dims);
      numbers.push_back(entry.lod.size());
      std::for_each(entry.lod.begin(), entry.lod.end(), add_list);
    }
  }
  phi::DenseTensor packed = Zeros({static_cast<int64_t>(numbers.size())},
                                  phi::DataType::INT64, phi::CPUPlace());
  std::copy(numbers.begin(), numbers.end(), packed.data<int64_t>());
  return packed;
}

ShapeNotes ShapeNotes::Unpack(const Operator& op,
                              const phi::DenseTensor& packed) {
  const std::vector<int64_t> numbers = Numbers<int64_t>(packed);
  size_t position = 0;
  const auto next = [&] { return numbers.at(position++); };
  const auto read_list = [&next](auto& list) {
    list.resize(next());
    std::generate(list.begin(), list.end(), next);
  };
  ShapeNotes notes;
  for (const std::string& name : SlotsOf(op)) {
    notes.slots[name].resize(next());
    for (Entry& entry : notes.slots[name]) {
      entry.dtype = static_cast<phi::DataType>(next());
      read_list(entry.dims);
      entry.lod.resize(next());
      std::for_each(entry.lod.begin(), entry.lod.end(), read_list);
    }
  }
  return notes;
}

}  // namespace wrapper
