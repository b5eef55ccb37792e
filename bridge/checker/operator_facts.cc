#include "checker/operator_facts.h"

#include <nlohmann/json.hpp>

#include "checker/case.h"

namespace fluid2phi::checker {
namespace {

std::vector<SlotFacts> ReadSlots(const nlohmann::json& json) {
  std::vector<SlotFacts> slots;
  for (const auto& entry : json) {
    SlotFacts& slot = slots.emplace_back(
        SlotFacts{entry.at("name"), entry.at("optional"), entry.at("list")});
    for (const auto& name : entry.at("dtypes"))
      slot.dtypes.push_back(DataTypeNamed(name));
  }
  return slots;
}

}  // namespace

OperatorFacts ReadOperatorFacts(const nlohmann::json& json) {
  OperatorFacts facts{json.at("name"), json.at("data_type"),
                      ReadSlots(json.at("inputs")),
                      ReadSlots(json.at("outputs"))};
  for (const auto& entry : json.at("attributes")) {
    facts.attributes.push_back(
        {entry.at("name"), entry.at("type"), entry.at("required")});
  }
  json.at("numbers").get_to(facts.numbers);
  json.at("strings").get_to(facts.strings);
  if (json.contains("forward")) {
    facts.forward =
        std::make_shared<OperatorFacts>(ReadOperatorFacts(json.at("forward")));
  }
  return facts;
}

}  // namespace fluid2phi::checker
