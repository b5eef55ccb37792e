// Copies of host arrays on a device, for framework::Vector.
#pragma once

#include <cstddef>

#include "paddle/phi/common/place.h"

namespace fluid2phi::internal {

// Valid until this thread's innermost DeviceCopyScope ends.
const void* CopyToDevice(const phi::Place& place, const void* data,
                         size_t size);

// Makes such a copy, and brings it back to the host when it is destroyed.
class WriteBack {
 public:
  WriteBack() = default;
  WriteBack(const WriteBack&) = delete;
  WriteBack& operator=(const WriteBack&) = delete;
  ~WriteBack() noexcept(false);

  void* CopyToDevice(const phi::Place& place, void* data, size_t size);

 private:
  void* host_ = nullptr;
  size_t index_ = 0;
};

// Lives as long as a kernel runs.
class DeviceCopyScope {
 public:
  DeviceCopyScope();
  DeviceCopyScope(const DeviceCopyScope&) = delete;
  DeviceCopyScope& operator=(const DeviceCopyScope&) = delete;
  ~DeviceCopyScope();

  // Throws if a copy was written after its WriteBack had ended.
  void RequireNoLostWrite() const;

 private:
  size_t outer_copies_;
};

}  // namespace fluid2phi::internal
