#include "paddle/phi/core/tensor_utils.h"

void fluid2phi::internal::CopyTensor(const phi::DenseTensor& source,
                                     const phi::Place& place, bool blocking,
                                     phi::DenseTensor* target) {
  // Held here, because allocating `target` may release `source`.
  phi::DenseTensor from;
  from.ShareDataWith(source);
  target->Resize(from.dims());
  target->set_layout(from.layout());
  CopyBytes(place, target->mutable_data(place, from.dtype()), from.place(),
            from.data(), from.numel() * phi::SizeOf(from.dtype()), blocking);
}

phi::DenseTensor phi::ReshapeToMatrix(const DenseTensor& src,
                                      int num_col_dims) {
  PADDLE_ENFORCE_GE(
      src.dims().size(), 2,
      errors::InvalidArgument("A matrix needs at least two axes."));
  DenseTensor matrix;
  matrix.ShareDataWith(src);
  if (src.dims().size() > 2)
    matrix.Resize(flatten_to_2d(src.dims(), num_col_dims));
  return matrix;
}
