#include "checker/inputs/gradient_case.h"

#include <algorithm>

#include "cases/numbers.h"
#include "cases/variables.h"

namespace fluid2phi::checker {
namespace {

namespace fluid = paddle::framework;

bool MayBeLeftOut(const OperatorFacts& gradient, const std::string& input) {
  return std::any_of(gradient.inputs.begin(), gradient.inputs.end(),
                     [&input](const SlotFacts& slot) {
                       return slot.name == input && slot.optional && !slot.list;
                     });
}

}  // namespace

TensorsByVariable VariablesOf(const Case& forward, const Outcome& outcome) {
  TensorsByVariable variables;
  // A gradient reads an input as the operator left it.
  for (const auto& [side, slots] :
       {std::pair("in", &forward.inputs), std::pair("in", &outcome.inputs),
        std::pair("out", &outcome.outputs)}) {
    for (const auto& [slot, tensors] : *slots) {
      for (size_t i = 0; i < tensors.size(); ++i)
        variables[VariableName(side, slot, i)] = &tensors[i];
    }
  }
  return variables;
}

std::set<std::string> UnwantedGradients(const Case& forward, uint64_t subset) {
  std::set<std::string> unwanted;
  for (const auto& [slot, tensors] : forward.inputs) {
    for (size_t i = 0; i < tensors.size(); ++i, subset /= 2) {
      if (subset % 2 == 1)
        unwanted.insert(fluid::GradVarName(VariableName("in", slot, i)));
    }
  }
  return unwanted;
}

std::optional<Case> MakeGradientCase(const MadeOperator& made,
                                     const Case& forward,
                                     const Outcome& forward_outcome,
                                     const OutputGradientMaker& fill) {
  Case call{made.type, {}, made.attrs};
  bool any_wanted = false;
  for (const auto& [slot, names] : made.outputs) {
    auto& wanted = call.outputs[slot];
    for (const std::string& name : names)
      wanted.push_back(name != fluid::kEmptyVarName);
    any_wanted |= std::count(wanted.begin(), wanted.end(), true) > 0;
  }
  if (!any_wanted) return std::nullopt;

  const TensorsByVariable variables = VariablesOf(forward, forward_outcome);
  for (const auto& [slot, names] : made.inputs) {
    auto& tensors = call.inputs[slot];
    for (const std::string& name : names) {
      if (variables.count(name) > 0) {
        tensors.emplace_back(*variables.at(name)).shares.clear();
        continue;
      }
      const auto of =
          variables.find(name.substr(0, name.rfind(fluid::kGradVarSuffix)));
      if (of == variables.end() || !of->second->has_memory) continue;
      TensorData tensor = *of->second;
      tensor.shares.clear();
      if (fill(slot, of->first, &tensor)) tensors.push_back(std::move(tensor));
    }
  }
  return call;
}

std::optional<Case> MakeGradientCase(const OperatorFacts& gradient,
                                     const MadeOperator& made,
                                     const Case& forward,
                                     const Outcome& forward_outcome,
                                     const Palette& palette, Random* random) {
  const uint64_t seed = random->Seed();
  std::optional<Case> call = MakeGradientCase(
      made, forward, forward_outcome,
      [&](const std::string& slot, const std::string& /*output*/,
          TensorData* tensor) {
        if (MayBeLeftOut(gradient, slot) && random->Chance(0.25)) return false;
        // Another layout shows whose the result takes.
        if (random->Chance(0.1)) tensor->layout = phi::DataLayout::NHWC;
        FillValues({}, palette, random, tensor);
        return true;
      });
  if (call) call->seed = seed;
  return call;
}

}  // namespace fluid2phi::checker
