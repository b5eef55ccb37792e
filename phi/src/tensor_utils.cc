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
  if (!blocking && IsHostMemory(place) && !IsHostMemory(from.place())) {
    DeviceOf(from.place())
        ->KeepUntilWait(from.place().device, target->Holder());
  }
}

void fluid2phi::internal::ReadFirstElement(const phi::DenseTensor& tensor,
                                           const void* data, void* value) {
  PADDLE_ENFORCE_GT(tensor.numel(), 0,
                    common::errors::InvalidArgument(
                        "GetValue needs a tensor with an element."));
  const phi::Place& place = tensor.place();
  PADDLE_ENFORCE(
      IsHostMemory(place) || place.GetType() == phi::AllocationType::GPU,
      common::errors::Unimplemented(
          "phi::GetValue reads CPU and GPU tensors, but this one is on %s. Use "
          "paddle::framework::GetValue, or phi::Copy it to the CPU.",
          place));
  CopyBytes(phi::CPUPlace(), value, place, data, phi::SizeOf(tensor.dtype()),
            /*blocking=*/true);
}

phi::DenseTensor phi::ReshapeToMatrix(const DenseTensor& src,
                                      int num_col_dims) {
  PADDLE_ENFORCE_GE(
      src.dims().size(), 2,
      errors::InvalidArgument("A matrix needs at least two axes."));
  if (src.dims().size() == 2) return src;
  DenseTensor matrix;
  matrix.ShareDataWith(src).Resize(flatten_to_2d(src.dims(), num_col_dims));
  return matrix;
}
