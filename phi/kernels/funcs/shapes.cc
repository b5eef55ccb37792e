#include "funcs/shapes.h"

#include <algorithm>

#include "fluid2phi/axis_error.h"

namespace fluid2phi::kernels {

namespace errors = common::errors;
using phi::DDim;

int AxisIn(int64_t axis, int rank) {
  if (axis < -rank || axis >= rank) {
    throw AxisError(
        errors::InvalidArgument(
            "Axis %d is out of bounds for a tensor with %d axes.", axis, rank),
        __FILE__, __LINE__);
  }
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

int64_t SameSize(int64_t a, int64_t b, const char* what, const DDim& x,
                 const DDim& y) {
  PADDLE_ENFORCE(
      a == b || a < 0 || b < 0,
      errors::InvalidArgument("Shapes %s and %s cannot be %s: %d is not %d.",
                              x.to_str(), y.to_str(), what, a, b));
  return std::max(a, b);
}

DDim BroadcastShapes(const DDim& x, const DDim& y) {
  DDim shape = x.size() >= y.size() ? x : y;
  for (int back = 1; back <= std::min(x.size(), y.size()); ++back) {
    const int64_t a = x[x.size() - back];
    const int64_t b = y[y.size() - back];
    shape[shape.size() - back] =
        a == 1   ? b
        : b == 1 ? a
                 : SameSize(a, b, "broadcast together", x, y);
  }
  return shape;
}

DDim StartingAt(int axis, const DDim& shape, const DDim& other) {
  if (axis == -1 || shape.size() >= other.size()) return shape;
  PADDLE_ENFORCE(
      axis >= 0 && axis <= other.size() - shape.size(),
      errors::InvalidArgument("Shape %s cannot start at axis %d of shape %s.",
                              shape.to_str(), axis, other.to_str()));
  DDim padded(other.Get(), other.size() - axis);
  for (int i = 0; i < padded.size(); ++i)
    padded[i] = i < shape.size() ? shape[i] : 1;
  return padded;
}

AxisSet SummedAxes(const phi::IntArray& axes, bool all, int rank) {
  AxisSet summed;
  if (all || axes.size() == 0) return summed.set();
  for (const int64_t each : axes.GetData()) {
    const int axis = AxisIn(each, rank);
    PADDLE_ENFORCE(!summed[axis],
                   errors::InvalidArgument("Axis %d is given twice.", axis));
    summed.set(axis);
  }
  return summed;
}

DDim SummedShape(const DDim& shape, AxisSet axes, bool keep_dim) {
  int64_t sizes[DDim::kMaxRank] = {};
  int rank = 0;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (keep_dim || !axes[axis]) sizes[rank++] = axes[axis] ? 1 : shape[axis];
  }
  return {sizes, rank};
}

}  // namespace fluid2phi::kernels
