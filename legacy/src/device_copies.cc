#include "fluid2phi/internal/device_copies.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <vector>

#include "fluid2phi/device.h"
#include "paddle/common/enforce.h"

namespace fluid2phi::internal {
namespace {

struct DeviceCopy {
  // Freeing it follows the device's queued work, so a kernel may still read it.
  std::shared_ptr<phi::Allocation> memory;
  size_t size = 0;
  // Empty unless it is writable.
  std::vector<char> written_back;

  std::vector<char> Read() const {
    std::vector<char> bytes(size);
    CopyBytes(phi::CPUPlace(), bytes.data(), memory->place(), memory->ptr(),
              size, /*blocking=*/true);
    return bytes;
  }
};

thread_local std::vector<DeviceCopy> device_copies;

}  // namespace

const void* CopyToDevice(const phi::Place& place, const void* data,
                         size_t size) {
  void* copy =
      device_copies.emplace_back(DeviceCopy{Allocate(place, size), size})
          .memory->ptr();
  CopyBytes(place, copy, phi::CPUPlace(), data, size, /*blocking=*/true);
  return copy;
}

void* WriteBack::CopyToDevice(const phi::Place& place, void* data,
                              size_t size) {
  index_ = device_copies.size();
  internal::CopyToDevice(place, data, size);
  host_ = data;
  return device_copies.back().memory->ptr();
}

WriteBack::~WriteBack() noexcept(false) {
  if (host_ == nullptr || std::uncaught_exceptions() > 0) return;
  DeviceCopy& copy = device_copies[index_];
  copy.written_back = copy.Read();
  std::copy(copy.written_back.begin(), copy.written_back.end(),
            static_cast<char*>(host_));
}

DeviceCopyScope::DeviceCopyScope() : outer_copies_(device_copies.size()) {}

DeviceCopyScope::~DeviceCopyScope() { device_copies.resize(outer_copies_); }

void DeviceCopyScope::RequireNoLostWrite() const {
  for (size_t i = outer_copies_; i < device_copies.size(); ++i) {
    const DeviceCopy& copy = device_copies[i];
    PADDLE_ENFORCE(
        copy.written_back.empty() || copy.Read() == copy.written_back,
        common::errors::Unimplemented(
            "A Vector was written on the device after the statement that "
            "called CUDAMutableData. Make that call an argument of the "
            "launch."));
  }
}

}  // namespace fluid2phi::internal
