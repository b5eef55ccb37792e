#include "shapes.h"

#include <algorithm>

namespace fluid2phi::operators {
namespace {

Shape WithoutMatrix(const Shape& shape) {
  return {shape.begin(), shape.end() - std::min<size_t>(shape.size(), 2)};
}

}  // namespace

int64_t Count(const Shape& shape) {
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (size < 0) return -1;
    PADDLE_ENFORCE(!__builtin_mul_overflow(count, size, &count),
                   errors::InvalidArgument("The shape has too many elements."));
  }
  return count;
}

int PositiveAxis(int64_t axis, size_t rank) {
  const int64_t positive = axis < 0 ? axis + static_cast<int64_t>(rank) : axis;
  PADDLE_ENFORCE(positive >= 0 && positive < static_cast<int64_t>(rank),
                 errors::InvalidArgument("A tensor of rank %d has no axis %d.",
                                         rank, axis));
  return static_cast<int>(positive);
}

int64_t Agreed(int64_t a, int64_t b, const char* what) {
  if (a < 0) return b;
  if (b >= 0)
    PADDLE_ENFORCE_EQ(
        a, b, errors::InvalidArgument("The inputs differ in %s.", what));
  return a;
}

Broadcast::Broadcast(Shape x_shape, Shape y_shape, int axis)
    : x(std::move(x_shape)), y(std::move(y_shape)) {
  Shape& shorter = x.size() < y.size() ? x : y;
  const size_t rank = std::max(x.size(), y.size());
  if (const size_t missing = rank - shorter.size()) {
    const size_t before = axis == -1 ? missing : axis;
    PADDLE_ENFORCE(before <= missing,
                   errors::InvalidArgument(
                       "axis is -1, or 0 to %d, but not %d.", missing, axis));
    shorter.insert(shorter.begin(), before, 1);
    shorter.resize(rank, 1);
  }
  out = x;
  for (size_t i = 0; i < rank; ++i) {
    if (y[i] != 1)
      out[i] = x[i] == 1 ? y[i] : Agreed(x[i], y[i], "a size that is not 1");
  }
}

std::vector<bool> ReducedAxes(const std::vector<int>& dim, bool reduce_all,
                              size_t rank) {
  std::vector<bool> reduced(rank, reduce_all || dim.empty());
  if (reduce_all) return reduced;
  for (const int axis : dim) {
    PADDLE_ENFORCE(!reduced[PositiveAxis(axis, rank)],
                   errors::InvalidArgument("dim repeats axis %d.", axis));
    reduced[PositiveAxis(axis, rank)] = true;
  }
  return reduced;
}

Shape ReshapedTo(const Shape& shape, Shape wanted) {
  PADDLE_ENFORCE_LE(std::count(wanted.begin(), wanted.end(), -1), 1,
                    errors::InvalidArgument("Only one size may be -1."));
  const size_t open =
      std::find(wanted.begin(), wanted.end(), -1) - wanted.begin();
  const int64_t count = Count(shape);
  for (size_t i = 0; i < wanted.size(); ++i) {
    PADDLE_ENFORCE_GE(wanted[i], -1,
                      errors::InvalidArgument("A size is negative."));
    if (wanted[i] == 0 && count != 0)
      wanted[i] = shape[PositiveAxis(i, shape.size())];
  }
  if (count < 0) return wanted;
  if (open < wanted.size()) {
    wanted[open] = 1;
    PADDLE_ENFORCE_GT(
        Count(wanted), 0,
        errors::InvalidArgument("Beside a size of 0, -1 could be anything."));
    wanted[open] = count / Count(wanted);
  }
  PADDLE_ENFORCE_EQ(
      Count(wanted), count,
      errors::InvalidArgument("The new shape has another number of elements."));
  return wanted;
}

Shape Concatenated(const std::vector<Shape>& shapes, int axis) {
  Shape joined = shapes.at(0);
  const size_t along = PositiveAxis(axis, joined.size());
  for (auto next = shapes.begin() + 1; next != shapes.end(); ++next) {
    PADDLE_ENFORCE_EQ(next->size(), joined.size(),
                      errors::InvalidArgument("The inputs differ in rank."));
    for (size_t i = 0; i < joined.size(); ++i) {
      if (i != along)
        joined[i] =
            Agreed(joined[i], (*next)[i], "a size that is not concatenated");
    }
    joined[along] = std::min(joined[along], (*next)[along]) < 0
                        ? -1
                        : joined[along] + (*next)[along];
  }
  return joined;
}

MatmulShapes::MatmulShapes(const Shape& x, const Shape& y, bool trans_x,
                           bool trans_y)
    : transpose_x(trans_x && x.size() > 1),
      transpose_y(trans_y && y.size() > 1),
      batch(WithoutMatrix(x), WithoutMatrix(y), -1),
      out(batch.out) {
  PADDLE_ENFORCE(!x.empty() && !y.empty(),
                 errors::InvalidArgument("X and Y need at least one axis."));
  std::pair<int64_t, int64_t> left(x.size() > 1 ? x[x.size() - 2] : 1,
                                   x.back());
  std::pair<int64_t, int64_t> right(y.size() > 1 ? y[y.size() - 2] : y.back(),
                                    y.size() > 1 ? y.back() : 1);
  if (transpose_x) std::swap(left.first, left.second);
  if (transpose_y) std::swap(right.first, right.second);
  m = left.first;
  k = Agreed(left.second, right.first, "the size that is summed over");
  n = right.second;
  if (x.size() > 1) out.push_back(m);
  if (y.size() > 1) out.push_back(n);
}

}  // namespace fluid2phi::operators
