// One run of a fluid operator: variables by slot, and attributes by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "paddle/phi/api/include/tensor.h"
#include "paddle/phi/core/dense_tensor.h"
#include "wrapper/hosted_interface.h"
#include "wrapper/operator.h"

namespace wrapper {

using hosted::Attributes;

struct Variable {
  phi::DenseTensor tensor;
  // Of an input that is SelectedRows, whose values are `tensor`.
  int64_t height = -1;
  std::vector<int64_t> rows;
};
// Null in a list of gradients, for one that nobody wants.
using VariablePtr = std::shared_ptr<Variable>;
using Entries = std::vector<VariablePtr>;
using Slots = std::vector<std::pair<std::string, Entries>>;

VariablePtr NewVariable(phi::DenseTensor tensor);
// An input, with its elements in row-major order.
VariablePtr NewVariable(const paddle::Tensor& tensor);
// As an output is before a run.
VariablePtr EmptyVariable();

// None if there is no such slot.
const Entries& EntriesOf(const Slots& slots, std::string_view name);
// Null unless the slot has exactly one.
VariablePtr SoleEntry(const Slots& slots, std::string_view name);
// Those of all slots, in order.
Entries AllEntries(const Slots& slots);

struct Run {
  std::string type;
  // Null for an operator of Paddle's own that a grad maker has made.
  const Operator* op = nullptr;
  Slots inputs;
  Slots outputs;
  std::shared_ptr<const Attributes> attributes;

  // Null if the run lacks it.
  const hosted::Value* FindAttribute(std::string_view name) const;
  // Throws if it does.
  const hosted::Value& Attribute(std::string_view name) const;
  phi::DataType TypeBy(const TypeRule& rule) const;
};

// The same run on other variables, which `replace` makes of its own.
template <typename Replace>
Run WithVariables(Run run, Replace replace) {
  for (Slots* slots : {&run.inputs, &run.outputs}) {
    for (auto& slot : *slots) {
      for (VariablePtr& entry : slot.second) {
        if (entry) entry = replace(*entry, /*is_input=*/slots == &run.inputs);
      }
    }
  }
  return run;
}

// Makes the outputs of a run that has ended fit for Paddle to own: on
// `place`, with memory, and sharing none with an input or each other.
void FinishOutputs(const Run& run, const phi::Place& place);

}  // namespace wrapper
