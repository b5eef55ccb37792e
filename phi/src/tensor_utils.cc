#include "paddle/phi/core/tensor_utils.h"

#include "paddle/phi/backends/context_pool.h"

const phi::DeviceContext& fluid2phi::internal::ContextForCopy(
    const phi::Place& from, const phi::Place& to) {
  const phi::Place& worker = IsHostMemory(to) ? from : to;
  return *phi::DeviceContextPool::Instance().Get(
      IsHostMemory(worker) ? phi::CPUPlace() : worker);
}

void fluid2phi::internal::CheckCopy(const phi::Place& context_place,
                                    const phi::DenseTensor& source,
                                    const phi::Place& place,
                                    const phi::DenseTensor& target) {
  const phi::Place& from = source.place();
  if (&source == &target && from == place) return;
  PADDLE_ENFORCE_NE(
      target.layout(), phi::DataLayout::ANY,
      common::errors::PreconditionNotMet(
          "Cannot copy into a tensor whose layout is undefined."));
  if (source.numel() == 0 ||
      (IsHostMemory(place) && from.GetType() != phi::AllocationType::GPU))
    return;
  const phi::Place& needed = IsHostMemory(place) ? from : place;
  PADDLE_ENFORCE(
      context_place == needed,
      common::errors::PreconditionNotMet(
          "A copy from %s to %s needs the context of %s, but got that of %s.",
          from, place, needed, context_place));
}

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
