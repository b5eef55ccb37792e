#include "fluid2phi/device.h"

#include <map>
#include <mutex>
#include <utility>

#include "host_device.h"
#include "paddle/common/enforce.h"

namespace fluid2phi {
namespace {

struct InstalledDevices {
  std::mutex mutex;
  std::map<phi::Place, std::shared_ptr<Device>> by_kind = {
      {phi::CPUPlace(), MakeHostDevice()}};
};

InstalledDevices& Installed() {
  static auto* const installed = new InstalledDevices;
  return *installed;
}

std::shared_ptr<Device> Find(const phi::Place& place) {
  const std::lock_guard lock(Installed().mutex);
  return Installed().by_kind[KindOf(place)];
}

bool IsGpu(const phi::Place& place) {
  return place.GetType() == phi::AllocationType::GPU;
}

}  // namespace

std::shared_ptr<Device> InstallDevice(const phi::Place& kind,
                                      std::shared_ptr<Device> device) {
  const std::lock_guard lock(Installed().mutex);
  return std::exchange(Installed().by_kind[KindOf(kind)], std::move(device));
}

int DeviceCount(const phi::Place& kind) {
  const auto device = Find(kind);
  return device ? device->Count() : 0;
}

std::shared_ptr<Device> DeviceOf(const phi::Place& place) {
  auto device = Find(place);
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
    ~OwnedAllocation() { owner->Free(place().device, address(), size()); }

    std::shared_ptr<Device> owner;
  };
  return std::make_shared<OwnedAllocation>(DeviceOf(place), place, size);
}

void CopyBytes(const phi::Place& to_place, void* to,
               const phi::Place& from_place, const void* from, size_t size,
               bool blocking) {
  if (size == 0 || (to == from && to_place == from_place)) return;
  const bool from_host = IsHostMemory(from_place);
  const bool to_host = IsHostMemory(to_place);
  if (!from_host && !to_host && from_place != to_place) {
    // Two devices know nothing of each other's memory or streams.
    const auto staged = Allocate(phi::CPUPlace(), size);
    CopyBytes(staged->place(), staged->ptr(), from_place, from, size,
              /*blocking=*/true);
    return CopyBytes(to_place, to, staged->place(), staged->ptr(), size,
                     blocking);
  }

  const phi::Place& worker = from_host ? to_place : from_place;
  const auto device = DeviceOf(worker);
  if (from_host == to_host) {
    device->Copy(worker.device, to, from, size);
  } else if (from_host) {
    device->Upload(worker.device, to, from, size);
  } else {
    device->Download(worker.device, to, from, size);
  }
  if (blocking || (IsGpu(from_place) && to_place == phi::CPUPlace()))
    device->Wait(worker.device);
}

}  // namespace fluid2phi
