// Runs a case in this process.
#pragma once

#include "cases/case.h"
#include "fluid2phi/routing.h"

namespace fluid2phi::checker {

// The outcome's time is the least of `repeats` runs of one operator object.
Outcome Execute(const Case& call, Route route, phi::Place place,
                int repeats = 1);

// Undefined if the fluid operator rejects the case before it has chosen a
// kernel.
phi::DataType ChosenKernelType(const Case& call, const phi::Place& place);

// An operator that a grad maker made, by the variables of DescribeCase.
struct MadeOperator {
  std::string type;
  paddle::framework::VariableNameMap inputs, outputs;
  paddle::framework::AttributeMap attrs;
  FLUID2PHI_MEMBERS(type, inputs, outputs, attrs)
};

// Empty if the maker refuses: it may demand what the forward kernel does not.
std::vector<MadeOperator> RunGradMaker(
    const Case& forward, const std::set<std::string>& unwanted_gradients);

}  // namespace fluid2phi::checker
