// Between a case and the variables of a scope.
#pragma once

#include "cases/case.h"
#include "paddle/fluid/framework/operator.h"

namespace fluid2phi::checker {

// The name that DescribeCase gives the variable of a slot's entry.
std::string VariableName(const char* side, const std::string& slot,
                         size_t index);
paddle::framework::OpDesc DescribeCase(const Case& call);

// Makes the variables that `op` names. `place` is where its kernel runs.
void Populate(const Case& call, const paddle::framework::OperatorBase& op,
              const phi::Place& place, paddle::framework::Scope* scope);

// These two throw for a variable that is neither a tensor nor SelectedRows.
TensorsBySlot ReadVariables(
    const paddle::framework::VariableValueMap& variables,
    const phi::Place& place);
// The outputs and inputs after a run.
Outcome ReadOutcome(const paddle::framework::RuntimeContext& variables,
                    const phi::Place& place);

// The call that a running program is about to make.
Case Capture(const paddle::framework::OperatorBase& op,
             const paddle::framework::RuntimeContext& variables,
             const phi::Place& place);

// Null unless the variable has a tensor with memory.
const phi::DenseTensor* AllocatedTensorIn(
    const paddle::framework::Variable* variable);

}  // namespace fluid2phi::checker
