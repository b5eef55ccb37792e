#include "paddle/fluid/framework/tensor_util.h"

#include <algorithm>

namespace paddle::framework {
namespace {

template <typename From>
struct CastTo {
  template <typename To>
  void apply() const {
    const From* values = src.data<From>();
    std::transform(values, values + src.numel(),
                   dst.mutable_data<To>(src.dims(), src.place()),
                   [](From value) { return static_cast<To>(value); });
  }
  const Tensor& src;
  Tensor& dst;
};

struct CastFrom {
  template <typename From>
  void apply() const {
    VisitDataType(type, CastTo<From>{src, dst});
  }
  const Tensor& src;
  proto::VarType::Type type;
  Tensor& dst;
};

}  // namespace

void TensorCopy(const phi::DenseTensor& src, const phi::Place& dst_place,
                const phi::DeviceContext& /*dev_ctx*/, phi::DenseTensor* dst) {
  TensorCopy(src, dst_place, dst);
}

void TensorCopy(const phi::DenseTensor& src, const phi::Place& dst_place,
                const platform::DeviceContext& /*dev_ctx*/,
                phi::DenseTensor* dst) {
  TensorCopy(src, dst_place, dst);
}

void TensorCopy(const phi::DenseTensor& src, const phi::Place& dst_place,
                phi::DenseTensor* dst) {
  fluid2phi::internal::CopyTensor(src, dst_place, /*blocking=*/false, dst);
}

void TensorCopySync(const phi::DenseTensor& src, const phi::Place& dst_place,
                    phi::DenseTensor* dst) {
  fluid2phi::internal::CopyTensor(src, dst_place, /*blocking=*/true, dst);
}

void CastTensor(const Tensor& src, proto::VarType::Type type,
                phi::DenseTensor* dst) {
  Tensor on_host;
  TensorCopySync(src, platform::CPUPlace(), &on_host);
  Tensor cast;
  cast.set_layout(src.layout());
  VisitDataType(src.type(), CastFrom{on_host, type, cast});
  TensorCopySync(cast, platform::Place(src.place()), dst);
}

Tensor ReshapeToMatrix(const Tensor& src, int num_col_dims) {
  const DDim& dims = src.dims();
  PADDLE_ENFORCE_GE(
      dims.size(), 2,
      platform::errors::InvalidArgument("A matrix needs at least two axes."));
  if (dims.size() == 2) return src;
  Tensor matrix;
  return matrix.ShareDataWith(src).Resize(
      {product(slice_ddim(dims, 0, num_col_dims)),
       product(slice_ddim(dims, num_col_dims, dims.size()))});
}

}  // namespace paddle::framework
