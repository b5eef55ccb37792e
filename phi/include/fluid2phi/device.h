// What a kind of device must offer to hold tensors. The CPU is built in, and
// linking fluid2phi::cuda adds the GPU. Installing another device replaces the
// one of that kind; memory goes back to the device that gave it.
#pragma once

#include <cstddef>
#include <memory>

#include "paddle/phi/common/place.h"
#include "paddle/phi/core/allocator.h"

namespace Eigen {
struct GpuDevice;
}  // namespace Eigen

namespace fluid2phi {

struct DeviceLimits {
  int compute_capability = 0;
  int multiprocessors = 1;
  int threads_per_multiprocessor = 1;
  int threads_per_block = 1;
};

class Device {
 public:
  virtual ~Device() = default;

  virtual int Count() const = 0;
  // Never null, also for zero bytes. The memory is not cleared.
  virtual void* Allocate(int id, size_t size) = 0;
  virtual void Free(int id, void* data, size_t size) = 0;
  // Queues a copy within this device, or between it and the host.
  virtual void Copy(int id, void* to, const void* from, size_t size) = 0;
  // Returns when all queued work is done.
  virtual void Wait(int /*id*/) {}
  // Makes `id` the device on which this thread launches work.
  virtual void Activate(int /*id*/) {}

  virtual void* Stream(int /*id*/) { return nullptr; }
  virtual Eigen::GpuDevice* EigenDevice(int /*id*/) { return nullptr; }
  virtual DeviceLimits Limits(int /*id*/) const { return {}; }
};

// Returns the device that was installed before. Null uninstalls.
std::shared_ptr<Device> InstallDevice(phi::AllocationType kind,
                                      std::shared_ptr<Device> device);
int DeviceCount(phi::AllocationType kind);
// Throws Unavailable if there is no such device.
std::shared_ptr<Device> DeviceOf(const phi::Place& place);

std::shared_ptr<phi::Allocation> Allocate(const phi::Place& place, size_t size);
// A copy to the host has finished on return, even if not `blocking`.
void CopyBytes(const phi::Place& to_place, void* to,
               const phi::Place& from_place, const void* from, size_t size,
               bool blocking);

}  // namespace fluid2phi
