#pragma once

#include <vector>

#include "funcs/view.h"
#include "paddle/phi/common/int_array.h"

namespace fluid2phi::kernels {

// As fluid2phi/indexing.h describes them.
struct Slices {
  const phi::IntArray& starts;
  const phi::IntArray& ends;
  const phi::IntArray& steps;
  const std::vector<int64_t>& axes;
  const std::vector<int64_t>& decrease_axes;
  const std::vector<int64_t>& none_axes;
};

View Cut(View whole, const Slices& slices);

}  // namespace fluid2phi::kernels
