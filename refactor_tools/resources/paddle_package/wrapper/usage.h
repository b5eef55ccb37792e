// What a static program's call knows, and Paddle does not pass on to a custom
// operator. It travels as the last attribute, a list of numbers, and is stored
// in saved models:
//
//   for each input:  its entries' count; of each, whether it may get a
//                    gradient, its type, its rank and its sizes
//   for each output: its entries' count
//   for each entry of an output: its type, its rank and its sizes
//
// Models that were saved with the package format 2 end before the last part.
#pragma once

#include <vector>

#include "paddle/utils/any.h"
#include "wrapper/gradient.h"

namespace wrapper {

struct Usage {
  // The call as the program declares it. No variable has memory.
  Record declared;
  bool describes_outputs = false;
};

// The run has no attributes yet.
Usage ReadUsage(const Operator& op, const std::vector<int64_t>& numbers);
// The last part, for a run that has been described.
std::vector<int64_t> OutputNumbers(const Run& run);

// The type of an attribute as PD_BUILD_OP spells it. A custom operator takes a
// list of bool as one of int, and a list of double as its bits.
std::string CustomType(const AttributeParameter& attribute);
// From the first of a custom operator's attributes.
std::shared_ptr<const Attributes> AttributesFrom(
    const Operator& op, const std::vector<paddle::any>& given);

// The shapes, types and LoD of a run's variables, as a small tensor on the CPU.
// With it a static program's gradient needs none of the tensors themselves.
phi::DenseTensor PackNotes(const Run& run);
void UnpackNotes(const phi::DenseTensor& notes, const Run& run);

}  // namespace wrapper
