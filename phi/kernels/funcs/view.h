#pragma once

#include <cstdint>

#include "paddle/phi/core/dense_tensor.h"

namespace fluid2phi::kernels {

// One more than a tensor has, for the axis that a matrix product sums over.
inline constexpr int kMaxAxes = phi::DDim::kMaxRank + 1;

// Elements in memory, of any strides. It owns nothing.
struct View {
  int64_t numel() const;
  phi::DDim shape() const { return {dims, rank}; }
  void Append(int64_t size, int64_t stride);
  void AppendAxisOf(const View& other, int axis) {
    Append(other.dims[axis], other.strides[axis]);
  }
  // When broadcast: 1 is the last axis.
  int64_t StrideFromEnd(int back) const {
    return back > rank || dims[rank - back] == 1 ? 0 : strides[rank - back];
  }
  // The same memory, with only the axes [begin, end).
  View Axes(int begin, int end) const;

  char* data = nullptr;
  phi::DataType dtype = phi::DataType::UNDEFINED;
  int rank = 0;
  int64_t dims[kMaxAxes] = {};
  // In bytes. Zero repeats an element.
  int64_t strides[kMaxAxes] = {};
};

View ViewOf(const phi::DenseTensor& tensor);
// Throws unless `dims` has as many elements as the tensor.
View ViewOf(const phi::DenseTensor& tensor, const phi::DDim& dims);
View ContiguousView(const void* data, phi::DataType dtype,
                    const phi::DDim& dims);
// With no memory. Its sizes may be -1.
View ShapeOnly(const phi::DDim& dims, phi::DataType dtype);

// `view` with the sizes of `like`, as NumPy broadcasts a value: it may have
// more axes, if they are of size 1.
View BroadcastTo(const View& view, const View& like);
void CheckBroadcast(const View& view, const View& like);

// Whether their ranges of memory meet.
bool Overlap(const View& a, const View& b);

}  // namespace fluid2phi::kernels
