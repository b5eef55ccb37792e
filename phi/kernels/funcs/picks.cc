#include "funcs/picks.h"

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <cstring>

#include "funcs/rows.h"
#include "funcs/shapes.h"
#include "funcs/vectorized.h"

namespace fluid2phi::kernels {
namespace {

namespace errors = common::errors;

// Small enough to stay in the first-level cache.
constexpr int64_t kBatchSize = 512;

bool IsMask(const View& index) { return index.dtype == phi::DataType::BOOL; }

FLUID2PHI_VECTORIZED int64_t CountTrue(const uint8_t* mask, int64_t size) {
  int64_t count = 0;
  for (int64_t i = 0; i < size; ++i) count += mask[i] != 0;
  return count;
}

FLUID2PHI_VECTORIZED bool AllWithin(const int64_t* values, int64_t count,
                                    int64_t size) {
  int64_t least = 0;
  int64_t most = -1;
  for (int64_t i = 0; i < count; ++i) {
    least = std::min(least, values[i]);
    most = std::max(most, values[i]);
  }
  return least >= -size && most < size;
}

void CheckBounds(const View& index, int64_t size, int axis) {
  const auto* values = reinterpret_cast<const int64_t*>(index.data);
  if (AllWithin(values, index.numel(), size)) return;
  const int64_t* bad = std::find_if(
      values, values + index.numel(),
      [size](int64_t value) { return value < -size || value >= size; });
  PADDLE_THROW(errors::OutOfRange(
      "Index %d is out of bounds for axis %d with size %d.", *bad, axis, size));
}

// Calls `visit` with the offsets in `axes` at which `mask` is true.
void VisitTrue(const View& mask, const View& axes,
               absl::FunctionRef<void(const int64_t*, int64_t)> visit) {
  constexpr int64_t kGroup = sizeof(uint64_t);
  int64_t offsets[kBatchSize + kGroup];
  int64_t found = 0;
  const Walk walk = MakeWalk(axes, mask);
  VisitRows(walk, 0, walk.count, [&](const Row& row) {
    const char* flags = row.data[1];
    const int64_t start = row.data[0] - axes.data;
    const int64_t stride = row.strides[0];
    int64_t filled = found;
    for (int64_t i = 0; i < row.count; i += kGroup) {
      const int64_t end = std::min(i + kGroup, row.count);
      uint64_t group = 1;
      if (end - i == kGroup) std::memcpy(&group, flags + i, kGroup);
      if (group == 0) continue;
      // No branch on the flag, which would be mispredicted half the time.
      for (int64_t j = i; j < end; ++j) {
        offsets[filled] = start + j * stride;
        filled += flags[j] != 0;
      }
      if (filled < kBatchSize) continue;
      visit(offsets, filled);
      filled = 0;
    }
    found = filled;
  });
  if (found > 0) visit(offsets, found);
}

FLUID2PHI_VECTORIZED void AddOffsets(const int64_t* values, int64_t step,
                                     int64_t count, int64_t size,
                                     int64_t stride, int64_t* offsets) {
  for (int64_t i = 0; i < count; ++i) {
    const int64_t value = values[i * step];
    offsets[i] += (value + (value < 0 ? size : 0)) * stride;
  }
}

FLUID2PHI_VECTORIZED void CountUp(int64_t start, int64_t step, int64_t count,
                                  int64_t* values) {
  for (int64_t i = 0; i < count; ++i) values[i] = start + i * step;
}

}  // namespace

Picks::Picks(const View& source, const std::vector<View>& indices,
             const std::vector<int64_t>& index_axes, int result_axis)
    : source_(source),
      unindexed_(source.Axes(0, 0)),
      result_axis_(result_axis) {
  PADDLE_ENFORCE_EQ(indices.size(), index_axes.size(),
                    errors::InvalidArgument("Each index needs an axis."));
  std::bitset<kMaxAxes> indexed;
  std::vector<phi::DDim> shapes;
  for (size_t i = 0; i < indices.size(); ++i) {
    const View& index = indices[i];
    PADDLE_ENFORCE(IsMask(index) || index.dtype == phi::DataType::INT64,
                   errors::OutOfRange("An index holds int64 or bool, not %s.",
                                      index.dtype));
    const int first = AxisIn(index_axes[i], source.rank);
    const int end = first + (IsMask(index) ? index.rank : 1);
    PADDLE_ENFORCE(
        end <= source.rank,
        errors::OutOfRange("Too many indices for a tensor with %d axes.",
                           source.rank));
    for (int axis = first; axis < end; ++axis) {
      PADDLE_ENFORCE(!indexed[axis],
                     errors::InvalidArgument("Axis %d has two indices.", axis));
      indexed.set(axis);
      const int64_t size = IsMask(index) ? index.dims[axis - first] : -1;
      PADDLE_ENFORCE(
          size == source.dims[axis] || size < 0 || source.dims[axis] < 0,
          errors::OutOfRange(
              "The mask has %d elements along an axis of size %d.", size,
              source.dims[axis]));
    }
    indices_.push_back({index, source.Axes(first, end), first});
    shapes.push_back(IsMask(index) ? phi::DDim{-1} : index.shape());
  }
  for (int axis = 0; axis < source.rank; ++axis) {
    if (!indexed[axis]) unindexed_.AppendAxisOf(source, axis);
  }
  PADDLE_ENFORCE(
      result_axis >= 0 && result_axis <= unindexed_.rank,
      errors::InvalidArgument("The result has no axis %d.", result_axis));
  is_one_mask_ = indices.size() == 1 && IsMask(indices[0]);
  BroadcastIndices(shapes);
}

void Picks::BroadcastIndices(const std::vector<phi::DDim>& shapes) {
  shape_ = View().shape();
  for (const phi::DDim& next : shapes) {
    try {
      shape_ = BroadcastShapes(shape_, next);
    } catch (const common::enforce::EnforceNotMet&) {
      PADDLE_THROW(errors::OutOfRange(
          "Indices of shapes %s and %s cannot be broadcast together.",
          shape_.to_str(), next.to_str()));
    }
  }
  PADDLE_ENFORCE(
      shape_.size() + unindexed_.rank <= phi::DDim::kMaxRank,
      errors::OutOfRange("A tensor has at most %d axes.", phi::DDim::kMaxRank));
}

void Picks::ReadIndices() {
  was_read_ = true;
  if (is_one_mask_) {
    const View& mask = indices_[0].values;
    shape_ = {
        CountTrue(reinterpret_cast<const uint8_t*>(mask.data), mask.numel())};
    return;
  }
  std::vector<phi::DDim> shapes;
  for (Index& index : indices_) {
    if (IsMask(index.values)) {
      VisitTrue(index.values, index.axes,
                [&index](const int64_t* offsets, int64_t count) {
                  index.offsets.insert(index.offsets.end(), offsets,
                                       offsets + count);
                });
      shapes.push_back({static_cast<int64_t>(index.offsets.size())});
    } else {
      shapes.push_back(index.values.shape());
    }
  }
  BroadcastIndices(shapes);
  for (const Index& index : indices_) {
    // As in NumPy, an array that picks nothing is not looked at, but an integer
    // is.
    if (!IsMask(index.values) && (count() > 0 || index.values.rank == 0))
      CheckBounds(index.values, index.axes.dims[0], index.first_axis);
  }
}

phi::DDim Picks::ResultShape() const {
  View result = unindexed_.Axes(0, result_axis_);
  for (int axis = 0; axis < shape_.size(); ++axis)
    result.Append(shape_[axis], 0);
  for (int axis = result_axis_; axis < unindexed_.rank; ++axis)
    result.AppendAxisOf(unindexed_, axis);
  return result.shape();
}

int64_t Picks::SpanInSource() const {
  int64_t span = 0;
  for (int axis = 0; axis < source_.rank; ++axis)
    span += std::abs(source_.strides[axis]) * (source_.dims[axis] - 1);
  return span;
}

Picks::Parts Picks::Split(const View& result) const {
  const View whole =
      BroadcastTo(result, ShapeOnly(ResultShape(), result.dtype));
  const int after = result_axis_ + shape_.size();
  Parts parts{whole.Axes(result_axis_, after), whole.Axes(0, result_axis_)};
  for (int axis = after; axis < whole.rank; ++axis)
    parts.of_one_pick.AppendAxisOf(whole, axis);
  return parts;
}

bool Picks::IsOneValueForAll(const View& value) const {
  const int along_picks = value.rank - 1 - (unindexed_.rank - result_axis_);
  return is_one_mask_ && (along_picks < 0 || value.dims[along_picks] == 1);
}

Picks::Masked Picks::AsMasked(const View& value, const View& mask) const {
  const View of_one_pick = Split(value).of_one_pick;
  Masked masked{value.Axes(0, 0), mask.Axes(0, 0)};
  for (int axis = 0, next = 0; axis < source_.rank; ++axis) {
    const int in_mask = axis - indices_[0].first_axis;
    const bool indexed = in_mask >= 0 && in_mask < mask.rank;
    masked.value.Append(source_.dims[axis],
                        indexed ? 0 : of_one_pick.strides[next++]);
    masked.mask.Append(source_.dims[axis], indexed ? mask.strides[in_mask] : 0);
  }
  return masked;
}

std::optional<Picks::List> Picks::AsOneList() const {
  if (indices_.size() != 1 || is_one_mask_) return std::nullopt;
  const Index& index = indices_[0];
  return List{reinterpret_cast<const int64_t*>(index.values.data),
              index.axes.dims[0], index.axes.strides[0]};
}

void Picks::VisitBatches(const View& along_picks, int64_t begin, int64_t end,
                         BatchVisitor visit) const {
  int64_t in_result[2 * kBatchSize];
  if (is_one_mask_) {
    VisitTrue(indices_[0].values, indices_[0].axes,
              [&](const int64_t* in_source, int64_t count) {
                CountUp(begin * along_picks.strides[0], along_picks.strides[0],
                        count, in_result);
                visit({in_source, in_result, count});
                begin += count;
              });
    return;
  }

  std::vector<Walk> walks;
  walks.reserve(indices_.size());
  for (const Index& index : indices_) {
    const View offsets =
        ContiguousView(index.offsets.data(), phi::DataType::INT64,
                       {static_cast<int64_t>(index.offsets.size())});
    walks.push_back(
        MakeWalk(along_picks, IsMask(index.values) ? offsets : index.values));
  }
  int64_t in_source[kBatchSize];
  for (; begin < end; begin += kBatchSize) {
    const int64_t count = std::min(kBatchSize, end - begin);
    std::fill_n(in_source, count, 0);
    for (size_t i = 0; i < indices_.size(); ++i) {
      const bool is_offset = IsMask(indices_[i].values);
      const View& axis = indices_[i].axes;
      int64_t done = 0;
      VisitRows(walks[i], begin, begin + count, [&](const Row& row) {
        AddOffsets(&row.At<int64_t>(1, 0),
                   row.strides[1] / int64_t{sizeof(int64_t)}, row.count,
                   is_offset ? 0 : axis.dims[0],
                   is_offset ? 1 : axis.strides[0], in_source + done);
        if (i == 0)
          CountUp(row.data[0] - along_picks.data, row.strides[0], row.count,
                  in_result + done);
        done += row.count;
      });
    }
    visit({in_source, in_result, count});
  }
}

}  // namespace fluid2phi::kernels
