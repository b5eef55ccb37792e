// Adds these templates for the element types that Paddle's library lacks.
#pragma once

#include_next "paddle/phi/core/tensor_utils.h"

#include <cstdint>
#include <vector>

#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/memory_utils.h"

namespace wrapper::internal {

// Waits, so that the caller may read the values or free them.
inline void CopyValues(const phi::DeviceContext& dev_ctx,
                       const phi::Place& to_place, void* to,
                       const phi::Place& from_place, const void* from,
                       size_t size) {
  if (size == 0) return;
  dev_ctx.Wait();
  phi::memory_utils::Copy(to_place, to, from_place, from, size);
}

}  // namespace wrapper::internal

namespace phi {

#define WRAPPER_TENSOR_UTILS(T)                                               \
  template <>                                                                 \
  inline void TensorFromArray(const T* values, const size_t& count,           \
                              const DeviceContext& dev_ctx,                   \
                              DenseTensor* tensor) {                          \
    T* to = dev_ctx.Alloc<T>(&tensor->Resize({static_cast<int64_t>(count)})); \
    ::wrapper::internal::CopyValues(dev_ctx, dev_ctx.GetPlace(), to,          \
                                    CPUPlace(), values, count * sizeof(T));   \
  }                                                                           \
  template <>                                                                 \
  inline void TensorToVector(const DenseTensor& tensor,                       \
                             const DeviceContext& dev_ctx,                    \
                             std::vector<T>* values) {                        \
    const T* from = tensor.data<T>();                                         \
    values->resize(tensor.numel());                                           \
    ::wrapper::internal::CopyValues(dev_ctx, CPUPlace(), values->data(),      \
                                    tensor.place(), from,                     \
                                    values->size() * sizeof(T));              \
  }                                                                           \
  template <>                                                                 \
  inline T GetValue(const DenseTensor* tensor) {                              \
    return GetValue<T>(*DeviceContextPool::Instance().Get(tensor->place()),   \
                       *tensor);                                              \
  }

WRAPPER_TENSOR_UTILS(int8_t)
WRAPPER_TENSOR_UTILS(uint8_t)
WRAPPER_TENSOR_UTILS(uint64_t)

#undef WRAPPER_TENSOR_UTILS

template <>
inline void TensorFromVector(const std::vector<uint64_t>& values,
                             const DeviceContext& dev_ctx,
                             DenseTensor* tensor) {
  TensorFromArray(values.data(), values.size(), dev_ctx, tensor);
}

}  // namespace phi
