#pragma once

#include <algorithm>
#include <memory>
#include <type_traits>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/phi/core/dense_tensor.h"
#include "paddle/phi/core/device_context.h"

namespace fluid2phi::internal {
void CopyTensor(const phi::DenseTensor& source, const phi::Place& place,
                bool blocking, phi::DenseTensor* target);
// The context that phi::Copy() needs between these places.
const phi::DeviceContext& ContextForCopy(const phi::Place& from,
                                         const phi::Place& to);
void CheckCopy(const phi::Place& context_place, const phi::DenseTensor& source,
               const phi::Place& place, const phi::DenseTensor& target);
void ReadFirstElement(const phi::DenseTensor& tensor, const void* data,
                      void* value);
}  // namespace fluid2phi::internal

namespace phi {

// Copies values, shape, type and layout, but not LoD. `dst` may be `src`.
// `dev_ctx` must be that of the device copied to, or else of the GPU copied
// from.
template <typename Context>
void Copy(const Context& dev_ctx, const DenseTensor& src, Place dst_place,
          bool blocking, DenseTensor* dst) {
  ::fluid2phi::internal::CheckCopy(dev_ctx.GetPlace(), src, dst_place, *dst);
  ::fluid2phi::internal::CopyTensor(src, dst_place, blocking, dst);
}

template <typename T>
void TensorFromArray(const T* src, const size_t& array_size,
                     const DeviceContext& dev_ctx, DenseTensor* dst) {
  dst->Resize({static_cast<int64_t>(array_size)});
  ::fluid2phi::CopyBytes(dev_ctx.GetPlace(), dev_ctx.Alloc<T>(dst), CPUPlace(),
                         src, array_size * sizeof(T), true);
}

template <typename T>
void TensorFromVector(const std::vector<T>& src, const DeviceContext& dev_ctx,
                      DenseTensor* dst) {
  // std::vector<bool> has no array to copy from.
  const auto staged = std::make_unique<T[]>(src.size());
  std::copy(src.begin(), src.end(), staged.get());
  ::phi::TensorFromArray(staged.get(), src.size(), dev_ctx, dst);
}

template <typename T>
void TensorToVector(const DenseTensor& src, const DeviceContext& dev_ctx,
                    std::vector<T>* dst) {
  DenseTensor on_host = src;
  if (src.place() != CPUPlace()) Copy(dev_ctx, src, CPUPlace(), true, &on_host);
  const T* values = on_host.data<T>();
  dst->assign(values, values + src.numel());
}

// The elements of an int32 or int64 tensor on any place.
template <typename T = int32_t>
std::vector<T> GetVectorFromTensor(const DenseTensor* x) {
  static_assert(std::is_same_v<T, int32_t> || std::is_same_v<T, int64_t>,
                "Paddle reads integers only as these two.");
  DenseTensor on_host = *x;
  if (x->place() != CPUPlace())
    ::fluid2phi::internal::CopyTensor(*x, CPUPlace(), true, &on_host);
  if (x->dtype() == DataType::INT32)
    return std::vector<T>(on_host.data<int32_t>(),
                          on_host.data<int32_t>() + x->numel());
  return std::vector<T>(on_host.data<int64_t>(),
                        on_host.data<int64_t>() + x->numel());
}

// A view in which the first `num_col_dims` axes are the rows. A matrix is
// returned as it is.
DenseTensor ReshapeToMatrix(const DenseTensor& src, int num_col_dims);

// The first element of a CPU, pinned or GPU tensor. Throws Unimplemented for
// any other. The empty pack lets a port that has its own GetValue keep it.
template <typename T, typename... None>
T GetValue(const DenseTensor* x, None... /*none*/) {
  T value{};
  ::fluid2phi::internal::ReadFirstElement(*x, x->data<T>(), &value);
  return value;
}

template <typename T, typename Context>
T GetValue(const Context& /*dev_ctx*/, const DenseTensor& x) {
  return ::phi::GetValue<T>(&x);
}

}  // namespace phi
