// The elements of a case's tensors. A complex element counts as two numbers.
#pragma once

#include "cases/case.h"

namespace fluid2phi::checker {

inline bool IsInteger(phi::DataType dtype) {
  return dtype < phi::DataType::FLOAT32;
}
bool HasType(const TensorsBySlot& slots, phi::DataType dtype);
size_t NumberSize(phi::DataType dtype);
size_t CountNumbers(const TensorData& tensor);
long double NumberAt(const TensorData& tensor, size_t index);
// An integer type gets the nearest whole number.
void SetNumber(size_t index, long double value, TensorData* tensor);
// The same values in another type, as far as it holds them.
TensorData Converted(const TensorData& tensor, phi::DataType dtype);
// A line for each input, as "X float32[2] = 1, -0.5". A long one is cut short.
std::vector<std::string> ValuesText(const Case& call);

}  // namespace fluid2phi::checker
