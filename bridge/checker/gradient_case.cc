#include "checker/gradient_case.h"

#include <algorithm>

#include "checker/execute.h"
#include "checker/values.h"
#include "paddle/fluid/framework/op_info.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;
using Variables = std::map<std::string, TensorData>;

Variables VariablesOf(const Case& forward, const Outcome& outcome) {
  Variables variables;
  for (const auto& [side, slots] :
       {std::pair("in", &forward.inputs), std::pair("out", &outcome.outputs)}) {
    for (const auto& [slot, tensors] : *slots) {
      for (size_t i = 0; i < tensors.size(); ++i)
        variables[VariableName(side, slot, i)] = tensors[i];
    }
  }
  return variables;
}

std::unique_ptr<fluid::OpDesc> RunGradMaker(const std::string& type,
                                            const Case& forward,
                                            Random* random) {
  fluid::OpDesc op = DescribeCase(forward);
  op.CheckAttrs();
  std::unordered_set<std::string> unwanted;
  for (const auto& slot : op.Inputs()) {
    for (const std::string& name : slot.second) {
      if (random->Chance(0.2)) unwanted.insert(fluid::GradVarName(name));
    }
  }
  const auto make = fluid::OpInfoMap::Instance().Get(op.Type()).make_grad_ops;
  if (make == nullptr) return nullptr;
  try {
    for (auto& made : make(op, unwanted)) {
      if (made->Type() == type) return std::move(made);
    }
  } catch (const common::enforce::EnforceNotMet&) {
    return nullptr;  // The maker may demand what the forward kernel does not.
  }
  return nullptr;
}

}  // namespace

std::optional<Case> MakeGradientCase(const OperatorFacts& gradient,
                                     const Case& forward,
                                     const Outcome& forward_outcome,
                                     Random* random) {
  const auto op = RunGradMaker(gradient.name, forward, random);
  if (!op) return std::nullopt;
  Case call{gradient.name, {}, op->GetAttrMap(), {}, random->Seed()};
  bool any_wanted = false;
  for (const auto& [slot, names] : op->Outputs()) {
    auto& wanted = call.outputs[slot];
    for (const std::string& name : names)
      wanted.push_back(name != fluid::kEmptyVarName);
    any_wanted |= std::count(wanted.begin(), wanted.end(), true) > 0;
  }
  if (!any_wanted) return std::nullopt;

  const Variables variables = VariablesOf(forward, forward_outcome);
  for (const SlotFacts& slot : gradient.inputs) {
    auto& tensors = call.inputs[slot.name];
    for (const std::string& name :
         fluid::SlotEntries(op->Inputs(), slot.name)) {
      if (variables.count(name) > 0) {
        tensors.push_back(variables.at(name));
        continue;
      }
      const auto of =
          variables.find(name.substr(0, name.rfind(fluid::kGradVarSuffix)));
      if (of == variables.end() || !of->second.has_memory) continue;
      if (slot.optional && !slot.list && random->Chance(0.25)) continue;
      FillValues({}, gradient.numbers, random,
                 &tensors.emplace_back(of->second));
    }
  }
  return call;
}

}  // namespace fluid2phi::checker
