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

// Casts each element, and leaves the result on the place of `src`.
void CastTensor(const Tensor& src, proto::VarType::Type type, Tensor* dst);

}  // namespace paddle::framework
