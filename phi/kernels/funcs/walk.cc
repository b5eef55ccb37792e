#include "funcs/walk.h"

#include <algorithm>

namespace fluid2phi::kernels {
namespace {

// Adds the next axis outwards.
void AddAxis(int64_t size, const int64_t (&strides)[kOperands], Walk* walk) {
  walk->count *= size;
  if (size == 1) return;
  const int last = walk->rank - 1;
  bool follows = last >= 0;
  for (int operand = 0; follows && operand < kOperands; ++operand) {
    follows = strides[operand] == walk->strides[last][operand] * walk->dims[last];
  }
  if (follows) {
    walk->dims[last] *= size;
  } else {
    walk->dims[walk->rank] = size;
    std::copy_n(strides, kOperands, walk->strides[walk->rank++]);
  }
}

void Finish(const View& first, const View& second, const View& third, Walk* walk) {
  if (walk->rank == 0) walk->dims[walk->rank++] = 1;
  walk->data[0] = first.data;
  walk->data[1] = second.data;
  walk->data[2] = third.data;
}

View BroadcastShape(const View& x, const View& y) {
  View shape = x.rank >= y.rank ? x : y;
  const View& shorter = x.rank >= y.rank ? y : x;
  for (int back = 1; back <= shorter.rank; ++back) {
    if (shape.dims[shape.rank - back] == 1) shape.dims[shape.rank - back] = shorter.dims[shorter.rank - back];
  }
  return shape;
}

}  // namespace

Walk MakeWalk(const View& first, const View& second, const View& third) {
  const View b = BroadcastTo(second, first);
  const View c = BroadcastTo(third, first);
  Walk walk;
  for (int axis = first.rank - 1; axis >= 0; --axis) {
    AddAxis(first.dims[axis], {first.strides[axis], b.strides[axis], c.strides[axis]}, &walk);
  }
  Finish(first, second, third, &walk);
  return walk;
}

Walk MakeMapWalk(const View& out, const View& x, const View& y) {
  const Walk walk = MakeWalk(out, x, y);
  PADDLE_ENFORCE(walk.count <= 1 || walk.strides[0][1] != 0 || walk.strides[0][2] != 0,
     common::errors::InvalidArgument("The inputs do not make up shape %s.", out.shape().to_str()));
  return walk;
}

Reduction PlanReduction(const View& out, const View& x, const View* y) {
  PADDLE_ENFORCE(out.dtype == x.dtype && (y == nullptr || y->dtype == x.dtype),
                 common::errors::InvalidArgument("The tensors of a sum must all hold %s.", x.dtype));
  const View whole = y != nullptr ? BroadcastShape(x, *y) : x;
  const View a = BroadcastTo(out, whole);
  const View b = BroadcastTo(x, whole);
  const View c = y != nullptr ? BroadcastTo(*y, whole) : View();
  Reduction plan{out.dtype, y != nullptr};
  for (int axis = whole.rank - 1; axis >= 0; --axis) {
    const int in_out = axis + out.rank - whole.rank;
    const bool kept = in_out >= 0 && out.dims[in_out] != 1;
    AddAxis(whole.dims[axis], {a.strides[axis], b.strides[axis], c.strides[axis]}, kept ? &plan.kept : &plan.summed);
  }
  Finish(a, b, c, &plan.kept);
  Finish(a, b, c, &plan.summed);
  return plan;
}

}  // namespace fluid2phi::kernels
