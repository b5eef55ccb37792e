// Example operators for fluid2phi, written the old way on purpose.

#pragma once

#include "paddle/fluid/framework/lod_tensor.h"

namespace paddle {
namespace operators {
namespace math {

// A running average over the rows of each sequence. Run backwards, it gives
// its own gradient.
template <typename T>
struct RunningAverage {
  void operator()(const framework::Tensor& in,
                  const framework::Vector<size_t>& offsets, T rate,
                  bool backwards, framework::Tensor* out) const;
};

}  // namespace math
}  // namespace operators
}  // namespace paddle
