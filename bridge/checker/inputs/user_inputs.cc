#include "checker/inputs/user_inputs.h"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "cases/case_file.h"
#include "checker/inputs/given_values.h"

namespace fluid2phi::checker {
namespace {

using nlohmann::json;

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
    if (source.contains("op_tests")) {
      ReadTestChecks(source, op, &inputs.tests);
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
