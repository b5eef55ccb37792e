#include "fluid2phi/device.h"

#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <utility>

#include "paddle/common/enforce.h"

namespace fluid2phi {
namespace {

class HostDevice final : public Device {
 public:
  int Count() const override { return 1; }
  void* Allocate(int /*id*/, size_t size) override {
    void* data = ::operator new(size, kAlignment, std::nothrow);
    PADDLE_ENFORCE_NOT_NULL(data,
                            common::errors::ResourceExhausted(
                                "Cannot allocate %d bytes on the CPU.", size));
    return data;
  }
  void Free(int /*id*/, void* data, size_t /*size*/) override {
    ::operator delete(data, kAlignment);
  }
  void Copy(int /*id*/, void* to, const void* from, size_t size) override {
    std::memmove(to, from, size);
  }

 private:
  static constexpr std::align_val_t kAlignment{64};
};

struct InstalledDevices {
  std::mutex mutex;
  std::map<phi::AllocationType, std::shared_ptr<Device>> by_kind = {
      {phi::AllocationType::CPU, std::make_shared<HostDevice>()}};
};

InstalledDevices& Installed() {
  static auto* const installed = new InstalledDevices;
  return *installed;
}

std::shared_ptr<Device> Find(phi::AllocationType kind) {
  const std::lock_guard lock(Installed().mutex);
  return Installed().by_kind[kind];
}

}  // namespace

std::shared_ptr<Device> InstallDevice(phi::AllocationType kind,
                                      std::shared_ptr<Device> device) {
  const std::lock_guard lock(Installed().mutex);
  return std::exchange(Installed().by_kind[kind], std::move(device));
}

int DeviceCount(phi::AllocationType kind) {
  const auto device = Find(kind);
  return device ? device->Count() : 0;
}

std::shared_ptr<Device> DeviceOf(const phi::Place& place) {
  auto device = Find(place.GetType());
  PADDLE_ENFORCE(device && place.device >= 0 && place.device < device->Count(),
                 common::errors::Unavailable("There is no device %s.", place));
  return device;
}

std::shared_ptr<phi::Allocation> Allocate(const phi::Place& place,
                                          size_t size) {
  struct OwnedAllocation : phi::Allocation {
    OwnedAllocation(std::shared_ptr<Device> from, const phi::Place& on,
                    size_t bytes)
        : Allocation(from->Allocate(on.device, bytes), bytes, on),
          owner(std::move(from)) {}
    OwnedAllocation(const OwnedAllocation&) = delete;
    ~OwnedAllocation() { owner->Free(place().device, ptr(), size()); }
    std::shared_ptr<Device> owner;
  };
  return std::make_shared<OwnedAllocation>(DeviceOf(place), place, size);
}

void CopyBytes(const phi::Place& to_place, void* to,
               const phi::Place& from_place, const void* from, size_t size,
               bool blocking) {
  if (size == 0 || to == from) return;
  const phi::CPUPlace host;
  // The source's device copies, so that the copy follows what produced it.
  const phi::Place& worker = from_place == host ? to_place : from_place;
  const auto device = DeviceOf(worker);
  device->Copy(worker.device, to, from, size);
  if (blocking || to_place != worker) device->Wait(worker.device);
}

}  // namespace fluid2phi
