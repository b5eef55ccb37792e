#pragma once

#include <cstdint>

#include "funcs/view.h"

namespace fluid2phi::kernels {

inline constexpr int kOperands = 3;

// The elements of up to three views, side by side in row-major order. Axes that
// follow each other in memory are merged, and the innermost comes first.
struct Walk {
  int64_t count = 1;
  // At least 1.
  int rank = 0;
  int64_t dims[kMaxAxes] = {};
  int64_t strides[kMaxAxes][kOperands] = {};
  char* data[kOperands] = {};
};

inline constexpr View kNoView;

// The others are broadcast to the first.
Walk MakeWalk(const View& first, const View& second = kNoView,
              const View& third = kNoView);

// For whole tensors, of which `out` has just the shape that the inputs
// broadcast to.
Walk MakeMapWalk(const View& out, const View& x, const View& y = kNoView);

// Sums over the axes on which the output is smaller than the inputs. The
// operands of both walks are the output, x and y.
struct Reduction {
  phi::DataType dtype;
  bool has_y;
  Walk kept;
  Walk summed;
};

// `y` may be null.
Reduction PlanReduction(const View& out, const View& x, const View* y);

}  // namespace fluid2phi::kernels
