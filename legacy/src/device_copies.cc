#include "fluid2phi/internal/device_copies.h"

#include <memory>
#include <vector>

#include "fluid2phi/device.h"

namespace fluid2phi::internal {
namespace {

// Freeing one follows the device's queued work, so a kernel may still read it.
thread_local std::vector<std::shared_ptr<phi::Allocation>> device_copies;

}  // namespace

const void* CopyToDevice(const phi::Place& place, const void* data,
                         size_t size) {
  void* copy = device_copies.emplace_back(Allocate(place, size))->ptr();
  CopyBytes(place, copy, phi::CPUPlace(), data, size, /*blocking=*/true);
  return copy;
}

DeviceCopyScope::DeviceCopyScope() : outer_copies_(device_copies.size()) {}

DeviceCopyScope::~DeviceCopyScope() { device_copies.resize(outer_copies_); }

}  // namespace fluid2phi::internal
