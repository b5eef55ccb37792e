#pragma once

#include <vector>

#include "paddle/fluid/framework/tensor.h"
#include "paddle/phi/core/tensor_utils.h"

namespace paddle::framework {

// These copy values, shape, type and layout, but not LoD. Only the last waits.
void TensorCopy(const ::phi::DenseTensor& src, const ::phi::Place& dst_place,
                const platform::DeviceContext& dev_ctx,
                ::phi::DenseTensor* dst);
void TensorCopy(const ::phi::DenseTensor& src, const ::phi::Place& dst_place,
                const ::phi::DeviceContext& dev_ctx, ::phi::DenseTensor* dst);
void TensorCopy(const ::phi::DenseTensor& src, const ::phi::Place& dst_place,
                ::phi::DenseTensor* dst);
void TensorCopySync(const ::phi::DenseTensor& src,
                    const ::phi::Place& dst_place, ::phi::DenseTensor* dst);

// `Context` is fluid's or phi's. As a template parameter, it also settles an
// unqualified call that finds phi's function of the same name.
template <typename T, typename Context>
void TensorFromArray(const T* src, const size_t& array_size,
                     const Context& dev_ctx, ::phi::DenseTensor* dst) {
  ::phi::TensorFromArray(src, array_size, dev_ctx, dst);
}
template <typename T, typename Context>
void TensorFromVector(const std::vector<T>& src, const Context& dev_ctx,
                      ::phi::DenseTensor* dst) {
  ::phi::TensorFromVector(src, dev_ctx, dst);
}
template <typename T>
void TensorFromVector(const std::vector<T>& src, ::phi::DenseTensor* dst) {
  ::phi::TensorFromVector(src, ::phi::CPUContext(), dst);
}
template <typename T, typename Context>
void TensorToVector(const ::phi::DenseTensor& src, const Context& dev_ctx,
                    std::vector<T>* dst) {
  ::phi::TensorToVector(src, dev_ctx, dst);
}
template <typename T>
void TensorToVector(const ::phi::DenseTensor& src, std::vector<T>* dst) {
  PADDLE_ENFORCE(
      src.place() == ::phi::CPUPlace(),
      platform::errors::InvalidArgument(
          "A tensor on %s needs its context to be read.", src.place()));
  ::phi::TensorToVector(src, ::phi::CPUContext(), dst);
}

// The first element of a tensor on any place. The empty pack makes a file's own
// GetValue the better match, as many files have one.
template <typename T, typename... None>
T GetValue(const Tensor* x, None... /*none*/) {
  PADDLE_ENFORCE_GT(x->numel(), 0,
                    platform::errors::InvalidArgument(
                        "GetValue needs a tensor with an element."));
  if (platform::is_cpu_place(x->place())) return x->data<T>()[0];
  Tensor on_host;
  TensorCopy(*x, platform::CPUPlace(), &on_host);
  // On an NPU, MLU or XPU the copy has only been queued.
  platform::DeviceContextPool::Instance().Get(x->place())->Wait();
  return on_host.data<T>()[0];
}

template <typename T, typename... None>
T GetValue(const ::phi::DenseTensor* x, None... /*none*/) {
  const Tensor same_memory(*x);
  return framework::GetValue<T>(&same_memory);
}

// Whether any element is NaN, any is infinite, or all are finite. The tensor is
// read on the host.
bool TensorContainsNAN(const ::phi::DenseTensor& tensor);
bool TensorContainsInf(const ::phi::DenseTensor& tensor);
bool TensorIsfinite(const ::phi::DenseTensor& tensor);
// The same answer, as one bool on the place of `tensor`.
void TensorContainsNAN(const ::phi::DenseTensor& tensor,
                       ::phi::DenseTensor* out);
void TensorContainsInf(const ::phi::DenseTensor& tensor,
                       ::phi::DenseTensor* out);
void TensorIsfinite(const ::phi::DenseTensor& tensor, ::phi::DenseTensor* out);
// One bool per element.
void TensorContainsNANV2(const ::phi::DenseTensor& tensor,
                         ::phi::DenseTensor* out);
void TensorContainsInfV2(const ::phi::DenseTensor& tensor,
                         ::phi::DenseTensor* out);
void TensorIsfiniteV2(const ::phi::DenseTensor& tensor,
                      ::phi::DenseTensor* out);

// Casts each element, and leaves the result on the place of `src`.
void CastTensor(const Tensor& src, proto::VarType::Type type,
                ::phi::DenseTensor* dst);

}  // namespace paddle::framework
