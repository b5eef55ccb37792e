// What a kind of device must offer to hold tensors. The CPU is built in,
// linking fluid2phi::cuda adds the GPU and pinned memory, and plug-ins add the
// rest. Installing another device replaces the one of that kind; memory goes
// back to the device that gave it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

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
  std::array<unsigned, 3> blocks_per_grid = {1, 1, 1};
};

enum class VendorLibrary { kBlas, kSolver, kDnn };

class Device {
 public:
  virtual ~Device() = default;

  virtual int Count() const = 0;
  // Never null, also for zero bytes. The memory is not cleared.
  virtual void* Allocate(int id, size_t size) = 0;
  virtual void Free(int id, void* data, size_t size) = 0;
  // Queues a copy within this device.
  virtual void Copy(int id, void* to, const void* from, size_t size) = 0;
  // From and to the host. A device that tells the direction from the addresses
  // needs only Copy().
  virtual void Upload(int id, void* to, const void* from, size_t size) {
    Copy(id, to, from, size);
  }
  virtual void Download(int id, void* to, const void* from, size_t size) {
    Copy(id, to, from, size);
  }
  // Offered the host memory that a queued copy is yet to write.
  virtual void KeepUntilWait(int /*id*/, std::shared_ptr<void> /*memory*/) {}
  // Returns when all queued work is done.
  virtual void Wait(int /*id*/) {}
  // Makes `id` the device on which this thread launches work.
  virtual void Activate(int /*id*/) {}

  virtual void* Stream(int /*id*/) { return nullptr; }
  virtual Eigen::GpuDevice* EigenDevice(int /*id*/) { return nullptr; }
  virtual DeviceLimits Limits(int /*id*/) const { return {}; }
  // The library's handle, bound to Stream(). Null if there is no such library.
  virtual void* LibraryHandle(int /*id*/, VendorLibrary /*library*/) {
    return nullptr;
  }
};

// Returns the device that was installed before. Null uninstalls.
std::shared_ptr<Device> InstallDevice(const phi::Place& kind,
                                      std::shared_ptr<Device> device);
inline std::shared_ptr<Device> InstallDevice(phi::AllocationType kind,
                                             std::shared_ptr<Device> device) {
  return InstallDevice(phi::Place(kind), std::move(device));
}
// Installs the devices of a library that implements fluid2phi/device_plugin.h,
// and returns their kinds.
std::vector<std::string> LoadDevicePlugin(const std::string& path);

int DeviceCount(const phi::Place& kind);
inline int DeviceCount(phi::AllocationType kind) {
  return DeviceCount(phi::Place(kind));
}
// Throws Unavailable if there is no such device.
std::shared_ptr<Device> DeviceOf(const phi::Place& place);

std::shared_ptr<phi::Allocation> Allocate(const phi::Place& place, size_t size);
// Unless `blocking`, wait for the device before reading the target on the host.
// Only a copy from a GPU to the CPU has finished either way, as in CUDA.
void CopyBytes(const phi::Place& to_place, void* to,
               const phi::Place& from_place, const void* from, size_t size,
               bool blocking);

}  // namespace fluid2phi
