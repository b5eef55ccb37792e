#include "checker/inputs/given_values.h"

#include "checker/inputs/npy.h"

namespace fluid2phi::checker {

paddle::framework::Attribute ReadAttribute(const Node& node,
                                           const OperatorFacts& op,
                                           const std::string& name) {
  const std::string& type =
      std::find_if(op.attributes.begin(), op.attributes.end(),
                   [&name](const auto& each) { return each.name == name; })
          ->type;
  if (type == "bool") return node.As<bool>();
  if (type == "int") return node.As<int>();
  if (type == "int64_t") return node.As<int64_t>();
  if (type == "float") return node.As<float>();
  if (type == "bool[]") return node.AsList<bool>();
  if (type == "int[]") return node.AsList<int>();
  if (type == "int64_t[]") return node.AsList<int64_t>();
  if (type == "float[]") return node.AsList<float>();
  if (type == "double[]") return node.AsList<double>();
  if (type == "str[]") return node.AsList<std::string>();
  return node.As<std::string>();
}

TensorData ReadTensor(const Node& node, const std::filesystem::path& folder) {
  const auto load = [&folder](const Node& file) {
    try {
      return ReadNpy(folder / file.As<std::string>());
    } catch (const std::runtime_error& error) {
      throw std::invalid_argument(file.path() + ": " + file.As<std::string>() +
                                  " " + error.what());
    }
  };
  if (!node.is_map()) return load(node);
  TensorData tensor;
  // In the order of the alphabet, so the file comes first.
  for (const auto& [key, value] :
       node.Entries({"file", "lod", "rows", "height"})) {
    if (key == "file") tensor = load(value);
    if (key == "height") tensor.height = value.As<uint32_t>();
    if (key == "rows") tensor.rows = value.AsList<int64_t>();
    for (const Node& level : key == "lod" ? value.Items() : std::vector<Node>())
      tensor.lod.push_back(level.AsList<size_t>());
  }
  node.Require(tensor.has_memory, "a tensor needs a file");
  node.Require(tensor.is_sparse() ? static_cast<int64_t>(tensor.rows.size()) ==
                                        tensor.dims.front()
                                  : tensor.rows.empty(),
               "SelectedRows need a height, and one entry of rows for each row "
               "of the file");
  return tensor;
}

Case ReadCase(const Node& node, const OperatorFacts& op,
              const std::filesystem::path& folder) {
  Case call{op.name};
  for (const SlotFacts& slot : op.outputs) call.outputs[slot.name] = {true};
  for (const auto& [key, part] : node.Entries({"inputs", "attrs", "outputs"})) {
    if (key == "inputs") {
      for (const auto& [slot, tensors] : part.Entries(NamesOfAll(op.inputs))) {
        for (const Node& tensor : tensors.Items())
          call.inputs[slot].push_back(ReadTensor(tensor, folder));
      }
    } else if (key == "attrs") {
      for (const auto& [name, value] : part.Entries(NamesOfAll(op.attributes)))
        call.attrs[name] = ReadAttribute(value, op, name);
    } else {
      for (const auto& [slot, count] : part.Entries(NamesOfAll(op.outputs))) {
        count.Require(count.As<size_t>() <= 1000,
                      "a slot has at most 1000 outputs");
        call.outputs[slot].assign(count.As<size_t>(), true);
      }
    }
  }
  return call;
}

}  // namespace fluid2phi::checker
