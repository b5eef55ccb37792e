// Facts about a GPU, and the runtime's calls with their status checked.
#pragma once

#include "fluid2phi/device.h"
#include "paddle/fluid/platform/device_context.h"

namespace paddle::platform {

inline int GetCUDADeviceCount() {
  return ::fluid2phi::DeviceCount(::phi::AllocationType::GPU);
}
inline int GetCUDAComputeCapability(int id) {
  return CUDADeviceContext(CUDAPlace(id)).GetComputeCapability();
}
inline int GetCUDAMultiProcessors(int id) {
  return CUDADeviceContext(CUDAPlace(id)).GetSMCount();
}
inline int GetCUDAMaxThreadsPerBlock(int id) {
  return CUDADeviceContext(CUDAPlace(id)).GetMaxThreadsPerBlock();
}
inline int GetCUDAMaxThreadsPerMultiProcessor(int id) {
  return ::fluid2phi::DeviceOf(CUDAPlace(id))
      ->Limits(id)
      .threads_per_multiprocessor;
}
inline void SetDeviceId(int id) {
  ::fluid2phi::DeviceOf(CUDAPlace(id))->Activate(id);
}

#ifdef PADDLE_WITH_CUDA
inline int GetCurrentDeviceId() {
  int id = 0;
  PADDLE_ENFORCE_GPU_SUCCESS(cudaGetDevice(&id));
  return id;
}
inline void GpuMemcpyAsync(void* dst, const void* src, size_t size,
                           cudaMemcpyKind kind, gpuStream_t stream) {
  PADDLE_ENFORCE_GPU_SUCCESS(cudaMemcpyAsync(dst, src, size, kind, stream));
}
inline void GpuMemcpySync(void* dst, const void* src, size_t size,
                          cudaMemcpyKind kind) {
  PADDLE_ENFORCE_GPU_SUCCESS(cudaMemcpy(dst, src, size, kind));
}
inline void GpuMemsetAsync(void* dst, int value, size_t size,
                           gpuStream_t stream) {
  PADDLE_ENFORCE_GPU_SUCCESS(cudaMemsetAsync(dst, value, size, stream));
}
inline void GpuStreamSync(gpuStream_t stream) {
  PADDLE_ENFORCE_GPU_SUCCESS(cudaStreamSynchronize(stream));
}
#endif

}  // namespace paddle::platform
