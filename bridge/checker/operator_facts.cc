#include "checker/operator_facts.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cases/case_file.h"
#include "paddle/fluid/framework/op_info.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;

std::vector<SlotFacts> ReadSlots(const nlohmann::json& json) {
  std::vector<SlotFacts> slots;
  for (const auto& entry : json) {
    SlotFacts& slot = slots.emplace_back(
        SlotFacts{entry.at("name"), entry.at("optional"), entry.at("list")});
    slot.has_kernel_type = entry.value("kernel_type", false);
    slot.fills_value = entry.value("fills_value", false);
    slot.one_element = entry.value("one_element", false);
    for (const auto& name : entry.at("dtypes"))
      slot.dtypes.push_back(DataTypeNamed(name));
  }
  return slots;
}

template <typename Facts>
bool HasNamed(const std::vector<Facts>& all, const std::string& name) {
  return std::any_of(all.begin(), all.end(),
                     [&name](const Facts& each) { return each.name == name; });
}

// Of an operator that the porter refused, it may have understood little.
void AddDeclared(const fluid::OpSchema& schema, OperatorFacts* facts) {
  for (const auto& [declared, known] :
       {std::pair(&schema.inputs, &facts->inputs),
        std::pair(&schema.outputs, &facts->outputs)}) {
    for (const fluid::OpSchema::Slot& slot : *declared) {
      if (!HasNamed(*known, slot.name))
        known->push_back({slot.name, slot.dispensable, slot.duplicable});
    }
  }
  const nlohmann::json typed = Case{"", {}, schema.attribute_types};
  for (const std::string& name : schema.attributes) {
    if (!HasNamed(facts->attributes, name))
      facts->attributes.push_back(
          {name, typed.at("attrs").at(name).at("type")});
  }
}

}  // namespace

OperatorFacts ReadOperatorFacts(const nlohmann::json& json) {
  OperatorFacts facts{json.at("name"), json.at("data_type"),
                      ReadSlots(json.at("inputs")),
                      ReadSlots(json.at("outputs"))};
  for (const auto& entry : json.at("attributes"))
    facts.attributes.push_back(
        {entry.at("name"), entry.at("type"), entry.at("required")});
  json.at("numbers").get_to(facts.numbers);
  json.at("strings").get_to(facts.strings);
  // The framework parses a layout, so a source that names one takes all.
  const std::vector<std::string> layouts = {"NCHW", "NHWC", "AnyLayout"};
  if (std::find_first_of(facts.strings.begin(), facts.strings.end(),
                         layouts.begin(), layouts.end()) != facts.strings.end())
    facts.strings.insert(facts.strings.end(), layouts.begin(), layouts.end());
  facts.knows_selected_rows =
      json.value("selected_rows", false) && !json.contains("python");
  if (json.contains("forward"))
    facts.forward =
        std::make_shared<OperatorFacts>(ReadOperatorFacts(json.at("forward")));

  const fluid::OpInfo& info = fluid::OpInfoMap::Instance().Get(facts.name);
  if (json.value("incomplete", false)) AddDeclared(info.schema, &facts);
  // Optimizers write ParamOut over Param without declaring it.
  for (const SlotFacts& input : facts.inputs) {
    if (HasNamed(facts.outputs, input.name + "Out"))
      facts.in_place[input.name + "Out"] = input.name;
  }
  if (info.infer_inplace != nullptr) {
    for (const auto& [input, output] : info.infer_inplace(false))
      facts.in_place[output] = input;
  }
  return facts;
}

std::set<phi::DataType> RegisteredTypes(const std::string& op,
                                        const phi::Place& place) {
  std::set<phi::DataType> types;
  for (const auto& kernel : fluid::OpInfoMap::Instance().Get(op).kernels) {
    // The runtime never chooses a oneDNN kernel.
    if (kernel.first.place_.GetType() == place.GetType() &&
        kernel.first.library_type_ != fluid::LibraryType::kMKLDNN)
      types.insert(fluid::TransToPhiDataType(kernel.first.data_type_));
  }
  return types;
}

}  // namespace fluid2phi::checker
