#include "funcs/view.h"

#include <utility>

#include "fluid2phi/strided_tensor.h"

namespace fluid2phi::kernels {
namespace {

namespace errors = common::errors;

std::pair<uintptr_t, uintptr_t> RangeOf(const View& view) {
  auto low = reinterpret_cast<uintptr_t>(view.data);
  auto high = low + phi::SizeOf(view.dtype);
  for (int axis = 0; axis < view.rank; ++axis) {
    const int64_t reach = (view.dims[axis] - 1) * view.strides[axis];
    (reach < 0 ? low : high) += reach;
  }
  return {low, high};
}

}  // namespace

int64_t View::numel() const {
  int64_t count = 1;
  for (int axis = 0; axis < rank; ++axis) count *= dims[axis];
  return count;
}

void View::Append(int64_t size, int64_t stride) {
  PADDLE_ENFORCE(
      rank < kMaxAxes,
      errors::OutOfRange("A tensor has at most %d axes.", phi::DDim::kMaxRank));
  dims[rank] = size;
  strides[rank++] = stride;
}

View View::Axes(int begin, int end) const {
  View part{data, dtype};
  for (int axis = begin; axis < end; ++axis) part.AppendAxisOf(*this, axis);
  return part;
}

View ShapeOnly(const phi::DDim& dims, phi::DataType dtype) {
  PADDLE_ENFORCE(dims.size() >= 0,
                 errors::PreconditionNotMet("The tensor has no shape."));
  View view{nullptr, dtype, dims.size()};
  for (int axis = 0; axis < view.rank; ++axis) view.dims[axis] = dims[axis];
  return view;
}

View ContiguousView(const void* data, phi::DataType dtype,
                    const phi::DDim& dims) {
  View view = ShapeOnly(dims, dtype);
  view.data = static_cast<char*>(const_cast<void*>(data));
  uint64_t stride = phi::SizeOf(dtype);
  for (int axis = view.rank - 1; axis >= 0; --axis) {
    view.strides[axis] = stride;
    stride *= view.dims[axis];
  }
  return view;
}

View ViewOf(const phi::DenseTensor& tensor) {
  View view = ContiguousView(tensor.data(), tensor.dtype(), tensor.dims());
  if (tensor.layout() == phi::DataLayout::STRIDED) {
    const phi::DDim& strides =
        dynamic_cast<const StridedTensor&>(tensor).byte_strides();
    for (int axis = 0; axis < view.rank; ++axis)
      view.strides[axis] = strides[axis];
  }
  return view;
}

View ViewOf(const phi::DenseTensor& tensor, const phi::DDim& dims) {
  PADDLE_ENFORCE(
      product(dims) == tensor.numel(),
      errors::InvalidArgument("Expected shape %s, but got %s.", dims.to_str(),
                              tensor.dims().to_str()));
  return ContiguousView(tensor.data(), tensor.dtype(), dims);
}

void CheckBroadcast(const View& view, const View& like) {
  for (int axis = 0; axis < view.rank; ++axis) {
    if (view.dims[axis] == 1) continue;
    const int same = axis + like.rank - view.rank;
    PADDLE_ENFORCE(
        same >= 0 && like.dims[same] == view.dims[axis],
        errors::InvalidArgument("Shape %s cannot be broadcast to %s.",
                                view.shape().to_str(), like.shape().to_str()));
  }
}

View BroadcastTo(const View& view, const View& like) {
  CheckBroadcast(view, like);
  View result{view.data, view.dtype};
  for (int axis = 0; axis < like.rank; ++axis)
    result.Append(like.dims[axis], view.StrideFromEnd(like.rank - axis));
  return result;
}

bool Overlap(const View& a, const View& b) {
  if (a.numel() == 0 || b.numel() == 0) return false;
  const auto [a_low, a_high] = RangeOf(a);
  const auto [b_low, b_high] = RangeOf(b);
  return a_low < b_high && b_low < a_high;
}

}  // namespace fluid2phi::kernels
