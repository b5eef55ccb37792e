#include "wrapper/tensors.h"

#include <algorithm>
#include <cstring>
#include <memory>

#include "paddle/phi/api/include/api.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/common/memory_utils.h"
#include "paddle/phi/core/kernel_factory.h"
#include "paddle/phi/core/utils/data_type.h"
#include "wrapper/zeroed_memory.h"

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

phi::DenseTensor Dense(const paddle::Tensor& tensor) {
  if (!tensor.is_dense_tensor())
    PADDLE_THROW(common::errors::InvalidArgument(
        "A fluid operator takes dense tensors and SelectedRows only."));
  phi::DenseTensor dense = Unwrapped(tensor);
  if (dense.layout() == phi::DataLayout::ONEDNN) dense = FromOneDnn(dense);
#ifdef WRAPPER_FOR_PADDLE_2
  dense = Unwrapped(paddle::experimental::assign(Wrapped(dense)));
#else
  if (!dense.meta().is_contiguous())
    dense = Unwrapped(Wrapped(dense).contiguous());
#endif
  return dense.numel() == 0 ? CopyOf(dense) : dense;
}

phi::DenseTensor Zeros(const std::vector<int64_t>& dims, phi::DataType dtype,
                       const phi::Place& place) {
  return Dense(paddle::experimental::full(
      dims, 0,
      dtype == phi::DataType::UNDEFINED ? phi::DataType::FLOAT32 : dtype,
      place));
}

phi::DenseTensor ZerosLike(const phi::DenseTensor& tensor,
                           const phi::Place& place) {
  return Zeros(common::vectorize(tensor.dims()), tensor.dtype(), place);
}

phi::DenseTensor Placeholder(const phi::Place& place) {
  return Zeros({1}, phi::DataType::FLOAT32, place);
}

phi::DenseTensor MovedTo(const phi::DenseTensor& tensor,
                         const phi::Place& place) {
  if (!tensor.initialized() || tensor.place() == place) return tensor;
  return WithLodOf(tensor, Wrapped(tensor).copy_to(place, /*blocking=*/true));
}

phi::DenseTensor CopyOf(const phi::DenseTensor& tensor) {
  if (!tensor.IsInitialized()) return tensor;
  phi::DenseTensorMeta meta = tensor.meta();
  meta.offset = 0;
  if (tensor.numel() > 0) return {CopyOfMemory(tensor), meta};
  // Old kernels reject a null pointer, also that of an empty tensor. One that
  // enlarges the tensor in place then reads these bytes.
  constexpr size_t kWidestElement = 16;
  return {AllocateZeros(tensor.place(), kWidestElement), meta};
}

void MoveTo(const phi::Place& place, phi::DenseTensor* tensor) {
  if (tensor->initialized() && tensor->place() != place)
    *tensor = MovedTo(*tensor, place);
}

std::shared_ptr<phi::Allocation> CopyOfMemory(const phi::DenseTensor& tensor) {
  if (tensor.place().GetType() != phi::AllocationType::CPU)
    return Unwrapped(paddle::experimental::assign(Wrapped(tensor))).Holder();
  const size_t size = tensor.numel() * phi::SizeOf(tensor.dtype());
  std::shared_ptr<phi::Allocation> copy =
      phi::memory_utils::AllocShared(tensor.place(), size);
  std::memcpy(copy->ptr(), tensor.data(), size);
  return copy;
}

phi::DenseTensor WithOwnVersion(const phi::DenseTensor& tensor) {
  phi::DenseTensor own(tensor.Holder(), tensor.meta());
  own.set_strides(phi::DenseTensorMeta::calc_strides(own.dims()));
  return own;
}

bool IsFilled(const phi::DenseTensor& tensor) {
  return tensor.initialized() && tensor.numel() > 0 &&
         tensor.numel() * phi::SizeOf(tensor.dtype()) <= tensor.memory_size();
}

bool IsFloatingOrComplex(phi::DataType dtype) {
  using Type = phi::DataType;
  return dtype == Type::FLOAT32 || dtype == Type::FLOAT64 ||
         dtype == Type::FLOAT16 || dtype == Type::BFLOAT16 ||
         phi::IsComplexType(dtype);
}

phi::Place PlaceOf(const std::vector<paddle::Tensor>& tensors) {
  for (const paddle::Tensor& tensor : tensors) {
    if (tensor.initialized() && !tensor.is_cpu() && !tensor.is_gpu_pinned())
      return tensor.place();
  }
  return phi::CPUPlace();
}

phi::DenseTensor Summed(const phi::DenseTensor& value,
                        const std::vector<int64_t>& rows, int64_t height) {
  if (rows.empty() || !value.initialized()) return {};
  for (const int64_t row : rows) {
    PADDLE_ENFORCE_EQ(
        row >= 0 && row < height, true,
        common::errors::OutOfRange("A sparse gradient of %d rows has row %d.",
                                   height, row));
  }
  paddle::Tensor index =
      paddle::experimental::empty({static_cast<int64_t>(rows.size())},
                                  phi::DataType::INT64, phi::CPUPlace());
  std::copy(rows.begin(), rows.end(), index.data<int64_t>());
  std::vector<int64_t> dims = common::vectorize(value.dims());
  dims.at(0) = height;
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
  if (!IsGpu(place)) return;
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
