#pragma once

#include <array>
#include <functional>
#include <memory>

#include "paddle/phi/core/allocator.h"
#include "paddle/phi/core/device_context.h"

#ifdef PADDLE_WITH_CUDA
#include <cuda_runtime.h>
#endif

struct CUstream_st;
struct cublasContext;
struct cudnnContext;
struct cusolverDnContext;

namespace Eigen {
struct GpuDevice;
}  // namespace Eigen

namespace phi {

using gpuStream_t = CUstream_st*;
using blasHandle_t = cublasContext*;
using solverHandle_t = cusolverDnContext*;
using dnnHandle_t = cudnnContext*;

// Scratch memory for cuDNN, which grows to the largest request.
class DnnWorkspaceHandle {
 public:
  explicit DnnWorkspaceHandle(const Place& place) : place_(place) {}
  DnnWorkspaceHandle(DnnWorkspaceHandle&&) = default;

  void RunFunc(const std::function<void(void*)>& call, size_t bytes);
  void RunFuncSync(const std::function<void(void*)>& call, size_t bytes) {
    RunFunc(call, bytes);
    ResetWorkspace();
  }
  size_t WorkspaceSize() { return memory_ ? memory_->size() : 0; }
  void ResetWorkspace() { memory_.reset(); }

 private:
  Place place_;
  std::shared_ptr<Allocation> memory_;
};

class GPUContext : public DeviceContext {
 public:
  explicit GPUContext(const GPUPlace& place) : DeviceContext(place) {}

  gpuStream_t stream() const;
  Eigen::GpuDevice* eigen_device() const;
  int GetComputeCapability() const;
  int GetSMCount() const;
  int GetMaxThreadsPerBlock() const;
  int GetMaxPhysicalThreadCount() const;
  std::array<unsigned, 3> GetCUDAMaxGridDimSize() const;
  bool tensor_core_available() const { return GetComputeCapability() >= 70; }

  // Bound to stream(). They throw Unavailable if the library is missing.
  blasHandle_t cublas_handle() const;
  solverHandle_t cusolver_dn_handle() const;
  dnnHandle_t cudnn_handle() const;
  DnnWorkspaceHandle cudnn_workspace_handle() const {
    return DnnWorkspaceHandle(GetPlace());
  }
  // One call at a time. cuBLAS chooses tensor cores itself, so the two agree.
  void CublasCall(const std::function<void(blasHandle_t)>& call) const;
  void TensorCoreCublasCallIfAvailable(
      const std::function<void(blasHandle_t)>& call) const {
    CublasCall(call);
  }

  // Waits for the queued work, and then calls `callback` on this thread.
  void AddStreamCallback(const std::function<void()>& callback) const {
    Wait();
    callback();
  }
  void WaitStreamCallback() const { Wait(); }
};

}  // namespace phi
