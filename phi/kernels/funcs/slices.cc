#include "funcs/slices.h"

#include <algorithm>

#include "funcs/shapes.h"

namespace fluid2phi::kernels {
namespace {

namespace errors = common::errors;

void CutAxis(int axis, int64_t start, int64_t end, int64_t step, View* view) {
  PADDLE_ENFORCE(step != 0,
                 errors::InvalidArgument("A slice's step cannot be zero."));
  const int64_t size = view->dims[axis];
  if (size < 0) return;
  const int64_t lowest = step > 0 ? 0 : -1;
  start = std::clamp(start < 0 ? start + size : start, lowest, size + lowest);
  end =
      std::clamp(end < 0 && step > 0 ? end + size : end, lowest, size + lowest);
  const int64_t span = step > 0 ? end - start : start - end;
  step = std::clamp(step, -size - 1, size + 1);
  view->dims[axis] = span > 0 ? (span - 1) / std::abs(step) + 1 : 0;
  if (span > 0) view->data += start * view->strides[axis];
  view->strides[axis] *= step;
}

}  // namespace

View Cut(View whole, const Slices& slices) {
  const size_t count = slices.axes.size();
  PADDLE_ENFORCE(
      slices.starts.size() == count && slices.ends.size() == count &&
          slices.steps.size() == count,
      errors::InvalidArgument(
          "Each of the %d sliced axes needs a start, an end and a step.",
          count));
  for (size_t i = 0; i < count; ++i) {
    CutAxis(AxisIn(slices.axes[i], whole.rank), slices.starts[i],
            slices.ends[i], slices.steps[i], &whole);
  }
  AxisSet dropped;
  for (const int64_t each : slices.decrease_axes) {
    const int axis = AxisIn(each, whole.rank);
    PADDLE_ENFORCE(
        whole.dims[axis] == 1 || whole.dims[axis] < 0,
        errors::OutOfRange("The index for axis %d picks %d elements, not one.",
                           axis, whole.dims[axis]));
    dropped.set(axis);
  }

  View part = whole.Axes(0, 0);
  for (int axis = 0; axis <= whole.rank; ++axis) {
    for (const int64_t before : slices.none_axes) {
      if (std::clamp<int64_t>(before, 0, whole.rank) == axis) part.Append(1, 0);
    }
    if (axis < whole.rank && !dropped[axis]) part.AppendAxisOf(whole, axis);
  }
  return part;
}

}  // namespace fluid2phi::kernels
