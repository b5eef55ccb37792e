#pragma once

#include "paddle/fluid/platform/device_context.h"
#include "paddle/phi/backends/gpu/gpu_info.h"

namespace paddle::platform {

inline int GetCUDADeviceCount() {
  return ::phi::backends::gpu::GetGPUDeviceCount();
}
inline int GetCUDAComputeCapability(int id) {
  return ::phi::backends::gpu::GetGPUComputeCapability(id);
}
inline int GetCUDAMultiProcessors(int id) {
  return ::phi::backends::gpu::GetGPUMultiProcessors(id);
}
inline int GetCUDAMaxThreadsPerBlock(int id) {
  return ::phi::backends::gpu::GetGPUMaxThreadsPerBlock(id);
}
inline int GetCUDAMaxThreadsPerMultiProcessor(int id) {
  return ::phi::backends::gpu::GetGPUMaxThreadsPerMultiProcessor(id);
}
using ::phi::backends::gpu::SetDeviceId;

#ifdef PADDLE_WITH_CUDA
using ::phi::backends::gpu::GetCurrentDeviceId;
using ::phi::backends::gpu::GpuMemcpyAsync;
using ::phi::backends::gpu::GpuMemcpySync;
using ::phi::backends::gpu::GpuMemsetAsync;
using ::phi::backends::gpu::GpuStreamSync;

inline cudaError_t RecordedCudaMalloc(void** memory, size_t bytes, int device) {
  const int before = GetCurrentDeviceId();
  SetDeviceId(device);
  const cudaError_t status = cudaMalloc(memory, bytes);
  SetDeviceId(before);
  return status;
}

// The address tells CUDA the size and the device.
inline void RecordedCudaFree(void* memory, size_t /*bytes*/, int /*device*/) {
  PADDLE_ENFORCE_GPU_SUCCESS(cudaFree(memory));
}
#endif

}  // namespace paddle::platform
