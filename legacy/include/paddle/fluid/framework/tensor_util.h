#pragma once

#include <vector>

#include "paddle/fluid/framework/tensor.h"
#include "paddle/phi/core/tensor_utils.h"

namespace paddle::framework {

// These copy values, shape, type and layout, but not LoD. Only the last waits.
void TensorCopy(const Tensor& src, const platform::Place& dst_place,
                const platform::DeviceContext& dev_ctx, Tensor* dst);
void TensorCopy(const Tensor& src, const platform::Place& dst_place,
                Tensor* dst);
void TensorCopySync(const Tensor& src, const platform::Place& dst_place,
                    Tensor* dst);

template <typename T>
void TensorFromVector(const std::vector<T>& src,
                      const platform::DeviceContext& dev_ctx, Tensor* dst) {
  ::phi::TensorFromVector(src, dev_ctx, dst);
}
template <typename T>
void TensorFromVector(const std::vector<T>& src, Tensor* dst) {
  ::phi::TensorFromVector(src, ::phi::CPUContext(), dst);
}
template <typename T>
void TensorToVector(const Tensor& src, const platform::DeviceContext& dev_ctx,
                    std::vector<T>* dst) {
  ::phi::TensorToVector(src, dev_ctx, dst);
}
template <typename T>
void TensorToVector(const Tensor& src, std::vector<T>* dst) {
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

// Casts each element, and leaves the result on the place of `src`.
void CastTensor(const Tensor& src, proto::VarType::Type type, Tensor* dst);

}  // namespace paddle::framework
