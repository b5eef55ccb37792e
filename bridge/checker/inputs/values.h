// Makes up the elements of tensors.
#pragma once

#include <limits>
#include <vector>

#include "cases/case.h"
#include "checker/inputs/random.h"

namespace fluid2phi::checker {

// What the original has been seen to demand of a slot's values.
struct Bounds {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  bool Holds(double value) const { return value >= low && value <= high; }
};

// What the tensors of one case have in common.
struct Palette {
  // Kernels branch at and around these.
  std::vector<double> landmarks;
  // Integers often index these, or spell them.
  std::vector<Shape> shapes;
  // Only multiples of a half, so that sums and differences tie.
  bool on_grid = false;
};

// Fills a tensor whose shape and type are set.
void FillValues(const Bounds& bounds, const Palette& palette, Random* random,
                TensorData* tensor);

}  // namespace fluid2phi::checker
