// Gradients of any order, made as fluid made them: by running the operators
// that the grad makers describe.
//
// The gradient of order 1 takes the forward run's inputs, then its outputs,
// then their gradients, and gives a gradient for each input. That of each
// higher order takes the same as the one before, then the gradients of its
// results, and gives a gradient for all that the one before took.
#pragma once

#include <string>
#include <vector>

#include "wrapper/run.h"

namespace wrapper {

// What an operator's gradient needs of a forward run, by slot.
bool ReadsInput(const Operator& op, const std::string& slot);
bool ReadsOutput(const Operator& op, const std::string& slot);
bool ReadsGradientOf(const Operator& op, const std::string& output);
bool HasGradientFor(const Operator& op, const std::string& input);

// A forward run that has ended.
struct Record {
  // Its variables have shapes, types and LoD, and no memory.
  Run run;
  // For each entry of each input.
  std::vector<bool> wants_gradient;
};
Record RecordOf(const Run& run, std::vector<bool> wants_gradient);

// A source is null if it was not kept, or is a gradient of zero. A result is
// null if it is zero or unwanted. No two of them share memory.
Entries Gradients(const Record& record, int order, const Entries& sources,
                  const phi::Place& place);

}  // namespace wrapper
