// Compares results with what an OpTest expects, by OpTest's own rules. Each
// function returns what is wrong, or nothing.
#pragma once

#include <complex>
#include <map>
#include <string>

#include "checker/inputs/op_tests.h"

namespace fluid2phi::checker {

// Some elements of a tensor, by position.
using Elements = std::map<size_t, std::complex<double>>;
Elements AllElementsOf(const TensorData& tensor);

// Null if `tensors` lacks the entry.
const TensorData* FindEntry(const TensorsBySlot& tensors,
                            const SlotEntry& entry);

// As numpy.allclose, with its broadcasting.
std::string UnexpectedOutput(const OutputCheck& check,
                             const TensorsBySlot& outputs);

// `gradient` is that of `input`, and may be SelectedRows.
std::string UnexpectedGradient(const GradientCheck& check,
                               const Elements& expected,
                               const TensorData& input,
                               const TensorData& gradient);

}  // namespace fluid2phi::checker
