#include "checker/inputs/user_inputs.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cases/case_file.h"
#include "checker/inputs/npy.h"

namespace fluid2phi::checker {
namespace {

using nlohmann::json;

// A part of a YAML file, which knows how it is reached.
class Node {
 public:
  Node(const json& value, std::string path)
      : value_(value), path_(std::move(path)) {}

  const std::string& path() const { return path_; }
  void Require(bool holds, const std::string& what) const {
    if (!holds) throw std::invalid_argument(path_ + ": " + what);
  }

  bool is_map() const { return value_.is_object(); }
  std::vector<std::pair<std::string, Node>> Entries(
      const std::vector<std::string>& allowed) const {
    Require(is_map() || value_.is_null(), "this must be a map");
    std::vector<std::pair<std::string, Node>> entries;
    for (const auto& entry : value_.items()) {
      Require(std::count(allowed.begin(), allowed.end(), entry.key()) > 0,
              "there is no '" + entry.key() +
                  "' here, only: " + absl::StrJoin(allowed, ", "));
      entries.emplace_back(entry.key(),
                           Node(entry.value(), path_ + "." + entry.key()));
    }
    return entries;
  }
  // A single value is a list of one.
  std::vector<Node> Items() const {
    if (!value_.is_array()) return {*this};
    std::vector<Node> items;
    for (const json& item : value_)
      items.emplace_back(item, absl::StrCat(path_, "[", items.size(), "]"));
    return items;
  }

  template <typename T>
  T As() const {
    Require(value_.is_string(), "this must be a single value");
    const std::string text = value_;
    T value{};
    if constexpr (std::is_same_v<T, std::string>) {
      value = text;
    } else if constexpr (std::is_same_v<T, bool>) {
      Require(absl::SimpleAtob(text, &value),
              "'" + text + "' is neither true nor false");
    } else if constexpr (std::is_integral_v<T>) {
      Require(absl::SimpleAtoi(text, &value),
              "'" + text + "' is not a whole number that fits");
    } else {
      double number = 0;
      Require(absl::SimpleAtod(text, &number),
              "'" + text + "' is not a number");
      value = static_cast<T>(number);
    }
    return value;
  }
  template <typename T>
  std::vector<T> AsList() const {
    std::vector<T> values;
    for (const Node& item : Items()) values.push_back(item.As<T>());
    return values;
  }

 private:
  const json& value_;
  std::string path_;
};

template <typename Facts>
std::vector<std::string> NamesOfAll(const std::vector<Facts>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Facts& each : all) names.push_back(each.name);
  return names;
}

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

std::string ReadSize(const Node& node) {
  auto size = node.As<std::string>();

  uint32_t number = 0;
  const bool is_name =
      !size.empty() && (absl::ascii_isalpha(size[0]) || size[0] == '_');
  node.Require(
      is_name || (absl::SimpleAtoi(size, &number) && number <= kMostElements),
      absl::StrCat("a size is a name, or a number from 0 to ", kMostElements));
  return size;
}

SlotConstraint ReadSlotConstraint(const Node& node) {
  SlotConstraint slot;
  for (const auto& [key, value] :
       node.Entries({"shape", "dtype", "min", "max", "below", "lod_levels",
                     "present"})) {
    if (key == "min") slot.min = value.As<double>();
    if (key == "max") slot.max = value.As<double>();
    if (key == "below") slot.below = ReadSize(value);
    if (key == "lod_levels") slot.lod_levels = value.As<int>();
    if (key == "present") slot.present = value.As<bool>();
    for (const Node& item : value.Items()) {
      if (key == "shape") slot.shape.push_back(ReadSize(item));
      if (key == "dtype")
        item.Require(slot.dtypes.emplace_back(DataTypeNamed(
                         item.As<std::string>())) != phi::DataType::UNDEFINED,
                     "this is no type such as float32 or int64");
    }
  }
  node.Require(slot.shape.size() <= 9, "a shape has at most nine sizes");
  node.Require(
      slot.lod_levels.value_or(0) >= 0 && slot.lod_levels.value_or(0) <= 4,
      "lod_levels is from 0 to 4");
  node.Require(!slot.min || !slot.max || *slot.min <= *slot.max,
               "min is above max");
  return slot;
}

AttributeConstraint ReadAttributeConstraint(const Node& node,
                                            const OperatorFacts& op,
                                            const std::string& name) {
  if (!node.is_map()) return {{ReadAttribute(node, op, name)}};
  AttributeConstraint attribute;
  for (const auto& [key, value] : node.Entries({"one_of", "min", "max"})) {
    if (key == "min") attribute.bounds.low = value.As<double>();
    if (key == "max") attribute.bounds.high = value.As<double>();
    for (const Node& choice :
         key == "one_of" ? value.Items() : std::vector<Node>())
      attribute.one_of.push_back(ReadAttribute(choice, op, name));
  }
  node.Require(attribute.bounds.low <= attribute.bounds.high,
               "min is above max");
  return attribute;
}

void ReadConstraints(const Node& node, const OperatorFacts& op,
                     Constraints* constraints) {
  node.Require(!op.forward, "a gradient's inputs come from " + op.root().name +
                                "; constrain that");
  for (const auto& [key, part] : node.Entries({"inputs", "attrs"})) {
    for (const auto& [name, value] :
         part.Entries(key == "inputs" ? NamesOfAll(op.inputs)
                                      : NamesOfAll(op.attributes))) {
      if (key == "inputs") {
        constraints->inputs[name] = ReadSlotConstraint(value);
      } else {
        constraints->attrs[name] = ReadAttributeConstraint(value, op, name);
      }
    }
  }
}

void ReadOperator(const Node& node, const OperatorFacts& op,
                  const std::filesystem::path& folder, bool is_checked,
                  UserInputs* inputs) {
  for (const auto& [key, part] :
       node.Entries({"cases", "constraints", "tolerance", "shape_in_kernel"})) {
    if (key == "constraints") ReadConstraints(part, op, &inputs->constraints);
    for (const Node& each : key == "cases" ? part.Items() : std::vector<Node>())
      inputs->cases.push_back({each.path(), ReadCase(each, op, folder)});
    if (!is_checked) continue;
    if (key == "shape_in_kernel")
      inputs->leniency.shape_in_kernel = part.As<bool>();
    if (key == "tolerance") {
      inputs->leniency.tolerance = part.As<double>();
      part.Require(
          inputs->leniency.tolerance >= 0 && inputs->leniency.tolerance < 1,
          "a tolerance is at least 0, and below 1");
    }
  }
}

UserCase ReadRecorded(const std::string& label, const std::string& file) {
  try {
    return {label, ReadSavedCase(json::parse(std::ifstream(file)))};
  } catch (const std::exception& error) {
    throw std::invalid_argument(label + ": " + error.what());
  }
}

}  // namespace

UserInputs ReadUserInputs(const json& sources, const OperatorFacts& op) {
  UserInputs inputs;
  for (const json& source : sources) {
    const std::string label = source.at("label");
    if (source.contains("saved")) {
      inputs.cases.push_back(ReadRecorded(label, source.at("saved")));
      continue;
    }
    for (const OperatorFacts* each = &op; each != nullptr;
         each = each->forward.get()) {
      if (source.at("operators").contains(each->name))
        ReadOperator(
            {source.at("operators").at(each->name), label + ": " + each->name},
            *each, source.at("folder").get<std::string>(), each == &op,
            &inputs);
    }
  }
  return inputs;
}

}  // namespace fluid2phi::checker
