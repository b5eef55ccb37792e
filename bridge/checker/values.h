// The elements of tensors: making them up, and reading them back.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "checker/case.h"
#include "checker/random.h"

namespace fluid2phi::checker {

// What the original has been seen to demand of a slot's values.
struct Bounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

// Fills a tensor whose shape and type are set. Values at and around `landmarks`
// are among them, since that is where kernels branch.
void FillValues(const Bounds& bounds, const std::vector<double>& landmarks,
                Random* random, TensorData* tensor);

// A complex element counts as two numbers.
size_t CountNumbers(const TensorData& tensor);
size_t NumberSize(phi::DataType dtype);
long double NumberAt(const TensorData& tensor, size_t index);

}  // namespace fluid2phi::checker
