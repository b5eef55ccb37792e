#pragma once

#include "paddle/phi/core/device_context.h"

#ifdef PADDLE_WITH_CUDA
#include <cuda_runtime.h>
#endif

struct CUstream_st;

namespace Eigen {
struct GpuDevice;
}  // namespace Eigen

namespace phi {

using gpuStream_t = CUstream_st*;

class GPUContext : public DeviceContext {
 public:
  explicit GPUContext(const GPUPlace& place) : DeviceContext(place) {}

  gpuStream_t stream() const;
  Eigen::GpuDevice* eigen_device() const;
  int GetComputeCapability() const;
  int GetSMCount() const;
  int GetMaxThreadsPerBlock() const;
  int GetMaxPhysicalThreadCount() const;
};

}  // namespace phi
