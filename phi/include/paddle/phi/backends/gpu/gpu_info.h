// Facts about a GPU, and the runtime's calls with their status checked.
#pragma once

#include "fluid2phi/device.h"
#include "paddle/phi/backends/gpu/gpu_context.h"
#include "paddle/phi/core/enforce.h"

namespace phi::backends::gpu {

inline int GetGPUDeviceCount() {
  return ::fluid2phi::DeviceCount(AllocationType::GPU);
}
inline int GetGPUComputeCapability(int id) {
  return GPUContext(GPUPlace(id)).GetComputeCapability();
}
inline int GetGPUMultiProcessors(int id) {
  return GPUContext(GPUPlace(id)).GetSMCount();
}
inline int GetGPUMaxThreadsPerBlock(int id) {
  return GPUContext(GPUPlace(id)).GetMaxThreadsPerBlock();
}
inline int GetGPUMaxThreadsPerMultiProcessor(int id) {
  return ::fluid2phi::DeviceOf(GPUPlace(id))
      ->Limits(id)
      .threads_per_multiprocessor;
}
inline void SetDeviceId(int id) {
  ::fluid2phi::DeviceOf(GPUPlace(id))->Activate(id);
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

}  // namespace phi::backends::gpu
