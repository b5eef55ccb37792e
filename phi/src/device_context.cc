#include "paddle/phi/core/device_context.h"

#include <map>
#include <memory>
#include <mutex>

#include "fluid2phi/device.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/backends/custom/custom_context.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/core/selected_rows.h"
#include "unsupported/Eigen/CXX11/Tensor"

namespace phi {
namespace {

DenseTensor& Storage(TensorBase* tensor) {
  using fluid2phi::internal::TensorAs;
  if (auto* dense = TensorAs<DenseTensor>(tensor)) return *dense;
  auto* rows = TensorAs<SelectedRows>(tensor);
  PADDLE_ENFORCE_NOT_NULL(
      rows,
      errors::InvalidArgument("Cannot allocate a tensor that is absent."));
  return *rows->mutable_value();
}

// Stricter than mutable_data(), but for a type that is not given.
void* AllocateOn(const Place& place, DenseTensor& tensor, DataType dtype,
                 size_t requested_size) {
  if (dtype == DataType::UNDEFINED) dtype = tensor.dtype();
  PADDLE_ENFORCE(
      dtype != DataType::UNDEFINED && tensor.layout() != DataLayout::ANY,
      errors::PreconditionNotMet(
          "Cannot allocate a tensor whose type or layout is undefined."));
  PADDLE_ENFORCE(
      requested_size == 0 || requested_size >= tensor.numel() * SizeOf(dtype),
      errors::InvalidArgument("%d bytes are too few for shape %s.",
                              requested_size, tensor.dims().to_str()));
  return tensor.mutable_data(place, dtype, requested_size);
}

fluid2phi::DeviceLimits LimitsOf(const Place& place) {
  return fluid2phi::DeviceOf(place)->Limits(place.device);
}

void* HandleOf(const Place& place, fluid2phi::VendorLibrary library,
               const char* name) {
  void* handle =
      fluid2phi::DeviceOf(place)->LibraryHandle(place.device, library);
  PADDLE_ENFORCE_NOT_NULL(
      handle, errors::Unavailable("%s cannot be loaded for %s.", name, place));
  return handle;
}

}  // namespace

void DeviceContext::Wait() const {
  fluid2phi::DeviceOf(place_)->Wait(place_.device);
}

void* DeviceContext::Alloc(TensorBase* tensor, DataType dtype,
                           size_t requested_size) const {
  return AllocateOn(place_, Storage(tensor), dtype, requested_size);
}

void* DeviceContext::HostAlloc(TensorBase* tensor, DataType dtype,
                               size_t requested_size) const {
  return AllocateOn(CPUPlace(), Storage(tensor), dtype, requested_size);
}

Eigen::DefaultDevice* CPUContext::eigen_device() const {
  static Eigen::DefaultDevice device;
  return &device;
}

gpuStream_t GPUContext::stream() const {
  return static_cast<gpuStream_t>(
      fluid2phi::DeviceOf(GetPlace())->Stream(GetPlace().device));
}

Eigen::GpuDevice* GPUContext::eigen_device() const {
  return fluid2phi::DeviceOf(GetPlace())->EigenDevice(GetPlace().device);
}

int GPUContext::GetComputeCapability() const {
  return LimitsOf(GetPlace()).compute_capability;
}

int GPUContext::GetSMCount() const {
  return LimitsOf(GetPlace()).multiprocessors;
}

int GPUContext::GetMaxThreadsPerBlock() const {
  return LimitsOf(GetPlace()).threads_per_block;
}

int GPUContext::GetMaxPhysicalThreadCount() const {
  return GetSMCount() * LimitsOf(GetPlace()).threads_per_multiprocessor;
}

std::array<unsigned, 3> GPUContext::GetCUDAMaxGridDimSize() const {
  return LimitsOf(GetPlace()).blocks_per_grid;
}

blasHandle_t GPUContext::cublas_handle() const {
  return static_cast<blasHandle_t>(
      HandleOf(GetPlace(), fluid2phi::VendorLibrary::kBlas, "cuBLAS"));
}

solverHandle_t GPUContext::cusolver_dn_handle() const {
  return static_cast<solverHandle_t>(
      HandleOf(GetPlace(), fluid2phi::VendorLibrary::kSolver, "cuSOLVER"));
}

dnnHandle_t GPUContext::cudnn_handle() const {
  return static_cast<dnnHandle_t>(
      HandleOf(GetPlace(), fluid2phi::VendorLibrary::kDnn, "cuDNN"));
}

void DnnWorkspaceHandle::RunFunc(const std::function<void(void*)>& call,
                                 size_t bytes) {
  if (bytes > WorkspaceSize()) memory_ = fluid2phi::Allocate(place_, bytes);
  call(memory_ ? memory_->ptr() : nullptr);
}

void GPUContext::CublasCall(
    const std::function<void(blasHandle_t)>& call) const {
  static std::recursive_mutex mutex;
  const std::lock_guard lock(mutex);
  call(cublas_handle());
}

void* CustomContext::stream() const {
  return fluid2phi::DeviceOf(GetPlace())->Stream(GetPlace().device);
}

DeviceContextPool& DeviceContextPool::Instance() {
  static DeviceContextPool pool;
  return pool;
}

const CPUContext* DeviceContextPool::GetByPlace(const CPUPlace& place) {
  return static_cast<const CPUContext*>(Get(place));
}

const GPUContext* DeviceContextPool::GetByPlace(const GPUPlace& place) {
  return static_cast<const GPUContext*>(Get(place));
}

DeviceContext* DeviceContextPool::Get(const Place& place) {
  static CPUContext cpu;
  if (place == CPUPlace()) return &cpu;
  fluid2phi::DeviceOf(place);  // Throws if it is not there.
  static std::mutex mutex;
  static std::map<int, GPUContext> gpus;
  static std::map<Place, CustomContext> others;
  const std::lock_guard lock(mutex);
  if (place.GetType() != AllocationType::GPU)
    return &others.try_emplace(place, place).first->second;
  return &gpus.try_emplace(place.device, GPUPlace(place.device)).first->second;
}

}  // namespace phi
