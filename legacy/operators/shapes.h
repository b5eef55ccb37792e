// Shape rules that an operator's InferShape and its kernel both need. At build
// time a size may be -1.
#pragma once

#include <utility>
#include <vector>

#include "fluid.h"

namespace fluid2phi::operators {

int64_t Count(const Shape& shape);
int PositiveAxis(int64_t axis, size_t rank);
// Throws unless the two may be equal, and returns the better known.
int64_t Agreed(int64_t a, int64_t b, const char* what);

// Both shapes padded with ones to the same rank, and what they broadcast to.
struct Broadcast {
  Broadcast(Shape x_shape, Shape y_shape, int axis);

  Shape x, y, out;
};

// For each axis, whether reduce_sum sums over it.
std::vector<bool> ReducedAxes(const std::vector<int>& dim, bool reduce_all,
                              size_t rank);
Shape ReshapedTo(const Shape& shape, Shape wanted);
Shape Concatenated(const std::vector<Shape>& shapes, int axis);

// x is batches of [m, k] and y of [k, n], after they are transposed. A vector
// is a matrix of one row or column.
struct MatmulShapes {
  MatmulShapes(const Shape& x, const Shape& y, bool trans_x, bool trans_y);

  bool transpose_x, transpose_y;
  int64_t m, k, n;
  Broadcast batch;
  Shape out;
};

}  // namespace fluid2phi::operators
