#pragma once

#include <functional>
#include <optional>

#include "checker/inputs/values.h"
#include "checker/operator_facts.h"
#include "checker/run/execute.h"

namespace fluid2phi::checker {

// What a forward run leaves to its gradient, by the names that a grad maker
// sees. It points into the arguments.
using TensorsByVariable = std::map<std::string, const TensorData*>;
TensorsByVariable VariablesOf(const Case& forward, const Outcome& outcome);

// The gradients of the forward inputs that are not asked for in the subset with
// this number. Numbers in a row go through all subsets; zero is the full set.
std::set<std::string> UnwantedGradients(const Case& forward, uint64_t subset);

// Turns `tensor`, a copy of the forward variable `output`, into its gradient
// for `slot`. Returns false to leave it out.
using OutputGradientMaker = std::function<bool(
    const std::string& slot, const std::string& output, TensorData* tensor)>;

// The case for an operator that a grad maker made of a forward run. Empty if it
// has nothing to compute.
std::optional<Case> MakeGradientCase(const MadeOperator& made,
                                     const Case& forward,
                                     const Outcome& forward_outcome,
                                     const OutputGradientMaker& fill);
// The same, with random output gradients.
std::optional<Case> MakeGradientCase(const OperatorFacts& gradient,
                                     const MadeOperator& made,
                                     const Case& forward,
                                     const Outcome& forward_outcome,
                                     const Palette& palette, Random* random);

}  // namespace fluid2phi::checker
