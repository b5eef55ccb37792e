#include "wrapper/tensors.h"

#include <algorithm>
#include <memory>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/core/kernel_factory.h"

// Only a Paddle for GPUs has these, and its header needs CUDA's.
namespace phi::backends::gpu {
[[gnu::weak, gnu::visibility("default")]] int GetCurrentDeviceId();
[[gnu::weak, gnu::visibility("default")]] void SetDeviceId(int device_id);
}  // namespace phi::backends::gpu

namespace wrapper {
namespace {

const phi::DenseTensor& Unwrapped(const paddle::Tensor& tensor) {
  return static_cast<const phi::DenseTensor&>(*tensor.impl());
}

phi::DenseTensor WithLodOf(const phi::DenseTensor& original,
                           const paddle::Tensor& copy) {
  phi::DenseTensor result = Unwrapped(copy);
  result.set_lod(original.lod());
  return result;
}

// The predictor reorders oneDNN's tensors for Paddle's own kernels, with this
// one, and not for a custom operator.
phi::DenseTensor FromOneDnn(const phi::DenseTensor& tensor) {
  const phi::Kernel& reorder = phi::KernelFactory::Instance().SelectKernel(
      "onednn_to_paddle_layout",
      {phi::Backend::CPU, phi::DataLayout::ALL_LAYOUT, tensor.dtype()});
  PADDLE_ENFORCE_EQ(
      reorder.IsValid(), true,
      common::errors::Unimplemented(
          "This Paddle cannot reorder a tensor of oneDNN's for a ported "
          "operator. Call disable_mkldnn() on the predictor's config."));
  phi::DenseTensor plain;
  reorder.GetVariadicKernelFn<void (*)(const phi::DeviceContext&,
                                       const phi::DenseTensor&, int,
                                       phi::DenseTensor*)>()(
      *phi::DeviceContextPool::Instance().Get(phi::CPUPlace()), tensor,
      static_cast<int>(phi::DataLayout::ANY), &plain);
  plain.set_strides(phi::DenseTensorMeta::calc_strides(plain.dims()));
  plain.set_layout(phi::DataLayout::NCHW);
  plain.set_lod(tensor.lod());
  return plain;
}

}  // namespace

paddle::Tensor Wrapped(const phi::DenseTensor& tensor) {
  return paddle::Tensor(std::make_shared<phi::DenseTensor>(tensor));
}

phi::DenseTensor Dense(paddle::Tensor tensor) {
  if (!tensor.is_dense_tensor())
    PADDLE_THROW(common::errors::InvalidArgument(
        "A ported operator takes dense tensors only."));
  if (tensor.layout() == phi::DataLayout::ONEDNN)
    tensor = Wrapped(FromOneDnn(Unwrapped(tensor)));
#ifdef WRAPPER_FOR_PADDLE_2
  tensor = paddle::experimental::assign(tensor);
#else
  if (!tensor.is_contiguous()) tensor = tensor.contiguous();
#endif
  phi::DenseTensor dense = Unwrapped(tensor);
  // Old kernels reject a null pointer, also that of an empty tensor.
  if (dense.numel() == 0 && dense.IsInitialized()) {
    constexpr size_t kWidestElement = 16;
    dense.ResetHolder(
        phi::memory_utils::AllocShared(dense.place(), kWidestElement));
  }
  return dense;
}

phi::DenseTensor Zeros(const std::vector<int64_t>& dims, phi::DataType dtype,
                       const phi::Place& place) {
  return Dense(paddle::experimental::full(
      dims, 0,
      dtype == phi::DataType::UNDEFINED ? phi::DataType::FLOAT32 : dtype,
      place));
}

phi::DenseTensor MovedTo(const phi::DenseTensor& tensor,
                         const phi::Place& place) {
  if (!tensor.initialized() || tensor.place() == place) return tensor;
  return WithLodOf(tensor, Wrapped(tensor).copy_to(place, /*blocking=*/true));
}

phi::DenseTensor CopyOf(const phi::DenseTensor& tensor) {
  if (tensor.numel() == 0) return tensor;
  return WithLodOf(tensor, paddle::experimental::assign(Wrapped(tensor)));
}

phi::DenseTensor Summed(const phi::SelectedRows& sparse) {
  const phi::DenseTensor& value = sparse.value();
  const std::vector<int64_t>& rows = sparse.rows();
  if (rows.empty() || !value.initialized()) return {};
  for (const int64_t row : rows) {
    PADDLE_ENFORCE_EQ(
        row >= 0 && row < sparse.height(), true,
        common::errors::OutOfRange("A sparse gradient of %d rows has row %d.",
                                   sparse.height(), row));
  }
  paddle::Tensor index =
      paddle::experimental::empty({static_cast<int64_t>(rows.size())},
                                  phi::DataType::INT64, phi::CPUPlace());
  std::copy(rows.begin(), rows.end(), index.data<int64_t>());
  std::vector<int64_t> dims = common::vectorize(value.dims());
  dims.at(0) = sparse.height();
  // index_add lacks the narrow types.
  const phi::DataType wide = phi::SizeOf(value.dtype()) < sizeof(float)
                                 ? phi::DataType::FLOAT32
                                 : value.dtype();
  return Dense(paddle::experimental::index_add(
                   Wrapped(Zeros(dims, wide, value.place())),
                   index.copy_to(value.place(), /*blocking=*/true),
                   Wrapped(value).cast(wide), /*axis=*/0)
                   .cast(value.dtype()));
}

CurrentDevice::CurrentDevice(const phi::Place& place) {
  namespace gpu = phi::backends::gpu;
  if (place.GetType() != phi::AllocationType::GPU) return;
  PADDLE_ENFORCE_EQ(
      &gpu::SetDeviceId != nullptr && &gpu::GetCurrentDeviceId != nullptr, true,
      common::errors::Unavailable("This Paddle lets no package choose a GPU."));
  const int current = gpu::GetCurrentDeviceId();
  if (current == place.GetDeviceId()) return;
  gpu::SetDeviceId(place.GetDeviceId());
  before_ = current;
}

CurrentDevice::~CurrentDevice() {
  if (before_ >= 0) phi::backends::gpu::SetDeviceId(before_);
}

}  // namespace wrapper
