// fluid's device contexts. Each stands for phi's context of the same place, and
// converts to it. From 2.3 on they are phi's.
#pragma once

#include <functional>

#include "fluid2phi/internal/dialect.h"
#include "paddle/fluid/memory/malloc.h"
#include "paddle/fluid/platform/place.h"
#include "paddle/phi/backends/context_pool.h"
#include "paddle/phi/backends/cpu/cpu_context.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/backends/gpu/gpu_helper.h"

namespace paddle {
using ::phi::gpuStream_t;
#ifdef PADDLE_WITH_CUDA
using gpuError_t = cudaError_t;
using gpuEvent_t = cudaEvent_t;
inline constexpr cudaError_t gpuSuccess = cudaSuccess;
#endif
}  // namespace paddle

namespace paddle::platform {

using CudnnWorkspaceHandle = ::phi::DnnWorkspaceHandle;

// fluid's default, which only its Python could change.
inline constexpr bool allow_tf32_cudnn = true;
inline bool AllowTF32Cudnn() { return allow_tf32_cudnn; }

#ifdef FLUID2PHI_SINCE_2_3
using DeviceContext = ::phi::DeviceContext;
using CPUDeviceContext = ::phi::CPUContext;
using CUDADeviceContext = ::phi::GPUContext;
using DeviceContextPool = ::phi::DeviceContextPool;
#else
class DeviceContext {
 public:
  virtual ~DeviceContext() = default;

  Place GetPlace() const { return phi_->GetPlace(); }
  void Wait() const { phi_->Wait(); }
  operator const ::phi::DeviceContext&() const { return *phi_; }

  void* Alloc(::phi::TensorBase* tensor, ::phi::DataType dtype,
              size_t requested_size = 0) const {
    return phi_->Alloc(tensor, dtype, requested_size);
  }
  void* HostAlloc(::phi::TensorBase* tensor, ::phi::DataType dtype,
                  size_t requested_size = 0) const {
    return phi_->HostAlloc(tensor, dtype, requested_size);
  }
  template <typename T>
  T* Alloc(::phi::TensorBase* tensor, size_t requested_size = 0) const {
    return phi_->Alloc<T>(tensor, requested_size);
  }
  template <typename T>
  T* HostAlloc(::phi::TensorBase* tensor, size_t requested_size = 0) const {
    return phi_->HostAlloc<T>(tensor, requested_size);
  }

 protected:
  explicit DeviceContext(const Place& place);

  const ::phi::DeviceContext* phi_;
};

class CPUDeviceContext : public DeviceContext {
 public:
  CPUDeviceContext() : DeviceContext(CPUPlace()) {}
  explicit CPUDeviceContext(CPUPlace place) : DeviceContext(place) {}

  Eigen::DefaultDevice* eigen_device() const { return Phi().eigen_device(); }
  operator const ::phi::CPUContext&() const { return Phi(); }

 private:
  const ::phi::CPUContext& Phi() const {
    return static_cast<const ::phi::CPUContext&>(*phi_);
  }
};

class CUDADeviceContext : public DeviceContext {
 public:
  explicit CUDADeviceContext(CUDAPlace place) : DeviceContext(place) {}

  gpuStream_t stream() const { return Phi().stream(); }
  Eigen::GpuDevice* eigen_device() const { return Phi().eigen_device(); }
  int GetComputeCapability() const { return Phi().GetComputeCapability(); }
  int GetSMCount() const { return Phi().GetSMCount(); }
  int GetMaxThreadsPerBlock() const { return Phi().GetMaxThreadsPerBlock(); }
  int GetMaxPhysicalThreadCount() const {
    return Phi().GetMaxPhysicalThreadCount();
  }
#ifdef PADDLE_WITH_CUDA
  // phi's gives a std::array.
  dim3 GetCUDAMaxGridDimSize() const {
    const auto blocks = Phi().GetCUDAMaxGridDimSize();
    return {blocks[0], blocks[1], blocks[2]};
  }
#endif
  bool tensor_core_available() const { return Phi().tensor_core_available(); }

  ::phi::blasHandle_t cublas_handle() const { return Phi().cublas_handle(); }
  ::phi::solverHandle_t cusolver_dn_handle() const {
    return Phi().cusolver_dn_handle();
  }
  ::phi::dnnHandle_t cudnn_handle() const { return Phi().cudnn_handle(); }
  ::phi::DnnWorkspaceHandle cudnn_workspace_handle() const {
    return Phi().cudnn_workspace_handle();
  }
  void CublasCall(const std::function<void(::phi::blasHandle_t)>& call) const {
    Phi().CublasCall(call);
  }
  void TensorCoreCublasCallIfAvailable(
      const std::function<void(::phi::blasHandle_t)>& call) const {
    Phi().TensorCoreCublasCallIfAvailable(call);
  }
  void AddStreamCallback(const std::function<void()>& callback) const {
    Phi().AddStreamCallback(callback);
  }
  void WaitStreamCallback() const { Phi().WaitStreamCallback(); }

  operator const ::phi::GPUContext&() const { return Phi(); }

 private:
  const ::phi::GPUContext& Phi() const {
    return static_cast<const ::phi::GPUContext&>(*phi_);
  }
};

// The context of an NPU, MLU or XPU, of another plug-in's device, or of pinned
// memory.
class CustomDeviceContext : public DeviceContext {
 public:
  explicit CustomDeviceContext(const Place& place) : DeviceContext(place) {}

  // The vendor's handle.
  void* stream() const;
};

class DeviceContextPool {
 public:
  static DeviceContextPool& Instance();

  // One context per place, alive until the process ends.
  DeviceContext* Get(const Place& place);
  const CPUDeviceContext* GetByPlace(const CPUPlace& place) {
    return static_cast<const CPUDeviceContext*>(Get(place));
  }
  const CUDADeviceContext* GetByPlace(const CUDAPlace& place) {
    return static_cast<const CUDADeviceContext*>(Get(place));
  }
};
#endif

}  // namespace paddle::platform
