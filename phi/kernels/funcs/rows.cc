#include "funcs/rows.h"

#include <algorithm>

namespace fluid2phi::kernels {

void VisitRows(const Walk& walk, int64_t begin, int64_t end, RowVisitor visit) {
  if (begin >= end) return;
  int64_t position[kMaxAxes] = {};
  int64_t offsets[kOperands] = {};
  const auto move = [&](int axis, int64_t steps) {
    position[axis] += steps;
    for (int operand = 0; operand < kOperands; ++operand)
      offsets[operand] += steps * walk.strides[axis][operand];
  };
  for (int64_t axis = 0, rest = begin; rest != 0; rest /= walk.dims[axis++])
    move(axis, rest % walk.dims[axis]);

  Row row{};
  std::copy_n(walk.strides[0], kOperands, row.strides);
  while (true) {
    for (int operand = 0; operand < kOperands; ++operand)
      row.data[operand] = walk.data[operand] + offsets[operand];
    row.count = std::min(walk.dims[0] - position[0], end - begin);
    visit(row);
    begin += row.count;
    if (begin == end) return;
    if (position[0] != 0) move(0, -position[0]);
    int axis = 1;
    for (; position[axis] + 1 == walk.dims[axis]; ++axis)
      move(axis, -position[axis]);
    move(axis, 1);
  }
}

}  // namespace fluid2phi::kernels
