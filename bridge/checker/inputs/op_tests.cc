#include "checker/inputs/op_tests.h"

#include <fstream>

#include "checker/inputs/given_values.h"
#include "paddle/fluid/framework/op_info.h"

namespace fluid2phi::checker {
namespace {

using nlohmann::json;

// As OpTest does, this passes over what the operator does not declare, and
// leaves out an optional output that the test does not name.
Case ReadTestsCall(json call, const OperatorFacts& op,
                   const std::filesystem::path& folder) {
  for (const auto& [part, names] :
       {std::pair("inputs", NamesOfAll(op.inputs)),
        std::pair("attrs", NamesOfAll(op.attributes)),
        std::pair("outputs", NamesOfAll(op.outputs))}) {
    json declared = json::object();
    for (const std::string& name : names) {
      if (call.at(part).contains(name)) declared[name] = call[part][name];
    }
    call[part] = std::move(declared);
  }
  Case read = ReadCase({call, op.name}, op, folder);
  for (const auto& slot :
       paddle::framework::OpInfoMap::Instance().Get(op.name).schema.outputs) {
    if (slot.dispensable && !call["outputs"].contains(slot.name))
      read.outputs.erase(slot.name);
  }
  return read;
}

SlotEntry ReadSlotEntry(const json& entry) {
  return {entry.at("slot"), entry.at("index")};
}

OutputCheck ReadOutputCheck(const json& recorded, const Case& call,
                            const std::filesystem::path& folder) {
  OutputCheck check{{}, recorded.at("atol"), recorded.at("equal_nan")};
  for (const json& each : recorded.at("expected")) {
    const SlotEntry entry = ReadSlotEntry(each);
    if (call.outputs.count(entry.slot) == 0) continue;
    check.expected.push_back(
        {entry, ReadTensor({each.at("tensor"), entry.slot}, folder),
         each.at("tensor").contains("lod")});
  }
  return check;
}

GradientCheck ReadGradientCheck(const json& recorded, const json& source,
                                const std::filesystem::path& folder) {
  GradientCheck check;
  for (const auto& [key, entries] : {std::pair("inputs", &check.inputs),
                                     std::pair("outputs", &check.outputs),
                                     std::pair("unwanted", &check.unwanted)}) {
    for (const json& each : recorded.at(key))
      entries->push_back(ReadSlotEntry(each));
  }
  for (const auto& [key, tensors] :
       {std::pair("expected", &check.expected),
        std::pair("of_outputs", &check.of_outputs)}) {
    for (const json& each : recorded.at(key))
      tensors->push_back(ReadTensor({each, "a given gradient"}, folder));
  }
  check.step = recorded.at("step");
  check.max_relative_error = recorded.at("max_relative_error");
  check.is_strict = recorded.at("is_strict");
  source.at("gradients").get_to(check.checked_gradients);
  return check;
}

}  // namespace

void ReadTestChecks(const json& source, const OperatorFacts& op,
                    std::vector<TestCheck>* checks) {
  const std::filesystem::path folder = source.at("op_tests").get<std::string>();
  for (const json& recorded :
       json::parse(std::ifstream(folder / "checks.json"))) {
    TestCheck& check = checks->emplace_back(
        TestCheck{source.at("label"), recorded.at("test")});
    // Set first, so that a check which cannot be read is reported as skipped.
    if (recorded.contains("outputs")) check.outputs.emplace();
    if (recorded.contains("gradients")) check.gradients.emplace();
    try {
      check.call = ReadTestsCall(recorded.at("call"), op.root(), folder);
      if (check.outputs)
        check.outputs =
            ReadOutputCheck(recorded.at("outputs"), check.call, folder);
      if (check.gradients)
        check.gradients =
            ReadGradientCheck(recorded.at("gradients"), source, folder);
    } catch (const std::invalid_argument& error) {
      check.obstacle = error.what();
    }
  }
}

}  // namespace fluid2phi::checker
