// A fluid kernel may leave a part of an output unwritten, and Paddle's
// allocators hand out memory as its last user left it.
#pragma once

#include <memory>

#include "paddle/phi/common/place.h"
#include "paddle/phi/core/allocator.h"

namespace wrapper {

// Never null, also for no bytes.
std::shared_ptr<phi::Allocation> AllocateZeros(const phi::Place& place,
                                               size_t bytes);

// While it lives, all that this thread allocates through the device contexts of
// the place and of the CPU is filled with zeros. Other threads, and Paddle's
// own kernels before and after, allocate as they did.
class ZeroedMemory {
 public:
  explicit ZeroedMemory(const phi::Place& place);
  ZeroedMemory(const ZeroedMemory&) = delete;
  ZeroedMemory& operator=(const ZeroedMemory&) = delete;
  ~ZeroedMemory();
};

}  // namespace wrapper
