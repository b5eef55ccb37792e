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
    follows =
        strides[operand] == walk->strides[last][operand] * walk->dims[last];
  }
  if (follows) {
    walk->dims[last] *= size;
  } else {
    walk->dims[walk->rank] = size;
    std::copy_n(strides, kOperands, walk->strides[walk->rank++]);
  }
}

void Finish(const View& first, const View& second, const View& third,
            Walk* walk) {
  if (walk->rank == 0) walk->dims[walk->rank++] = 1;
  walk->data[0] = first.data;
  walk->data[1] = second.data;
  walk->data[2] = third.data;
}

View BroadcastShape(const View& x, const View& y) {
  View shape = x.rank >= y.rank ? x : y;
  const View& shorter = x.rank >= y.rank ? y : x;
  for (int back = 1; back <= shorter.rank; ++back) {
    if (shape.dims[shape.rank - back] == 1)
      shape.dims[shape.rank - back] = shorter.dims[shorter.rank - back];
  }
  return shape;
}

}  // namespace

Walk MakeWalk(const View& first, const View& second, const View& third) {
  CheckBroadcast(second, first);
  CheckBroadcast(third, first);
  Walk walk;
  for (int back = 1; back <= first.rank; ++back) {
    AddAxis(first.dims[first.rank - back],
            {first.strides[first.rank - back], second.StrideFromEnd(back),
             third.StrideFromEnd(back)},
            &walk);
  }
  Finish(first, second, third, &walk);
  return walk;
}

Walk MakeMapWalk(const View& out, const View& x, const View& y) {
  const Walk walk = MakeWalk(out, x, y);
  PADDLE_ENFORCE(
      walk.count <= 1 || walk.strides[0][1] != 0 || walk.strides[0][2] != 0,
      common::errors::InvalidArgument("The inputs do not make up shape %s.",
                                      out.shape().to_str()));
  return walk;
}

Reduction PlanReduction(const View& out, const View& x, const View* y) {
  PADDLE_ENFORCE(out.dtype == x.dtype && (y == nullptr || y->dtype == x.dtype),
                 common::errors::InvalidArgument(
                     "The tensors of a sum must all hold %s.", x.dtype));
  const View whole = y != nullptr ? BroadcastShape(x, *y) : x;
  const View& factor = y != nullptr ? *y : kNoView;
  for (const View* view : {&out, &x, &factor}) CheckBroadcast(*view, whole);
  Reduction plan{out.dtype, y != nullptr};
  for (int back = 1; back <= whole.rank; ++back) {
    const bool kept = back <= out.rank && out.dims[out.rank - back] != 1;
    AddAxis(whole.dims[whole.rank - back],
            {out.StrideFromEnd(back), x.StrideFromEnd(back),
             factor.StrideFromEnd(back)},
            kept ? &plan.kept : &plan.summed);
  }
  Finish(out, x, factor, &plan.kept);
  Finish(out, x, factor, &plan.summed);
  return plan;
}

}  // namespace fluid2phi::kernels
