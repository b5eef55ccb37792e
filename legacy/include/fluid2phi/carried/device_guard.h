#pragma once

#include "paddle/fluid/platform/gpu_info.h"

namespace paddle {
namespace platform {

// Makes a GPU the current one for as long as it lives.
class CUDADeviceGuard {
 public:
  explicit CUDADeviceGuard(int device) : before_(GetCurrentDeviceId()) {
    SetDeviceId(device);
  }
  CUDADeviceGuard(const CUDADeviceGuard&) = delete;
  CUDADeviceGuard& operator=(const CUDADeviceGuard&) = delete;
  ~CUDADeviceGuard() { SetDeviceId(before_); }

 private:
  int before_;
};

}  // namespace platform
}  // namespace paddle
