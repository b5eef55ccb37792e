// Joins tensors along an axis, and cuts them apart. The caller allocates the
// outputs.
#pragma once

#include <vector>

#include "paddle/common/hostdevice.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/enforce.h"
#include "paddle/phi/kernels/funcs/for_range.h"

namespace fluid2phi::internal {

// Copies a block of `width` columns between matrices that may be wider.
template <typename T>
struct CopyColumnsElement {
  HOSTDEVICE void operator()(size_t i) const {
    to[i / width * to_width + i % width] =
        from[i / width * from_width + i % width];
  }
  const T* from;
  int64_t from_width;
  T* to;
  int64_t to_width;
  int64_t width;
};

// The number of blocks that lie before `axis`.
inline int64_t RowsBefore(const ::phi::DenseTensor& tensor, int axis) {
  int64_t rows = 1;
  for (int i = 0; i < axis; ++i) rows *= tensor.dims().at(i);
  PADDLE_ENFORCE_NE(
      rows, 0, ::common::errors::InvalidArgument("The tensor has no rows."));
  return rows;
}

}  // namespace fluid2phi::internal

namespace phi::funcs {

template <typename Context, typename T>
class ConcatFunctor {
 public:
  void operator()(const Context& dev_ctx, const std::vector<DenseTensor>& parts,
                  int axis, DenseTensor* whole) {
    const int64_t rows = ::fluid2phi::internal::RowsBefore(parts.at(0), axis);
    int64_t whole_width = 0;
    for (const DenseTensor& part : parts) whole_width += part.numel() / rows;
    T* next = whole->data<T>();
    for (const DenseTensor& part : parts) {
      const int64_t width = part.numel() / rows;
      ForRange<Context>(
          dev_ctx, rows * width)(::fluid2phi::internal::CopyColumnsElement<T>{
          part.data<T>(), width, next, whole_width, width});
      next += width;
    }
  }
};

// `shapes` give the sizes of the parts, since a part that nobody wants is null.
template <typename Context, typename T>
class SplitFunctor {
 public:
  void operator()(const Context& dev_ctx, const DenseTensor& whole,
                  const std::vector<const DenseTensor*>& shapes, int axis,
                  std::vector<DenseTensor*>* parts) {
    if (whole.numel() == 0) return;
    const int64_t rows = ::fluid2phi::internal::RowsBefore(*shapes.at(0), axis);
    int64_t whole_width = 0;
    for (size_t i = 0; i < parts->size(); ++i)
      whole_width += shapes.at(i)->numel() / rows;
    const T* next = whole.data<T>();
    for (size_t i = 0; i < parts->size(); ++i) {
      const int64_t width = shapes[i]->numel() / rows;
      if (DenseTensor* part = (*parts)[i]) {
        ForRange<Context>(
            dev_ctx, rows * width)(::fluid2phi::internal::CopyColumnsElement<T>{
            next, whole_width, part->data<T>(), width, width});
      }
      next += width;
    }
  }
};

}  // namespace phi::funcs
