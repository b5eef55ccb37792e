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

void* Tensor::Allocate(const platform::Place& place, phi::DataType dtype,
                       size_t requested_size) {
  PADDLE_ENFORCE_NE(dtype, phi::DataType::UNDEFINED,
                    platform::errors::Unimplemented(
                        "Cannot allocate elements of an unknown type."));
  PADDLE_ENFORCE(
      requested_size == 0 || requested_size >= numel() * phi::SizeOf(dtype),
      platform::errors::InvalidArgument("%d bytes are too few for shape %s.",
                                        requested_size, dims().to_str()));
  return DenseTensor::mutable_data(place, dtype, requested_size);
}

std::vector<Tensor> Tensor::Parts(const std::vector<phi::DenseTensor>& parts,
                                  int64_t axis) const {
  PADDLE_ENFORCE_GT(dims().at(static_cast<int>(axis)), 0,
                    platform::errors::InvalidArgument(
                        "Shape %s has no rows to split.", dims().to_str()));
  return {parts.begin(), parts.end()};
}

void TensorCopy(const phi::DenseTensor& src, const phi::Place& dst_place,
                const phi::DeviceContext& dev_ctx, phi::DenseTensor* dst) {
  const auto is_gpu = [](const phi::Place& place) {
    return place.GetType() == phi::AllocationType::GPU;
  };
  const phi::Place& worker = dev_ctx.GetPlace();
  PADDLE_ENFORCE(
      (!is_gpu(src.place()) && !is_gpu(dst_place)) ||
          (is_gpu(worker) && (worker == src.place() || worker == dst_place)),
      platform::errors::PreconditionNotMet(
          "A copy from %s to %s needs its GPU's context, but got that of %s.",
          src.place(), dst_place, worker));
  TensorCopy(src, dst_place, dst);
}

void TensorCopy(const phi::DenseTensor& src, const phi::Place& dst_place,
                const platform::DeviceContext& dev_ctx, phi::DenseTensor* dst) {
  TensorCopy(src, dst_place, static_cast<const phi::DeviceContext&>(dev_ctx),
             dst);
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
