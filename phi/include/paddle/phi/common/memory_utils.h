// Memory that belongs to no tensor.
#pragma once

#include <cstddef>

#include "paddle/phi/core/allocator.h"
#include "paddle/phi/core/stream.h"

namespace phi::memory_utils {

Allocator::AllocationPtr Alloc(const Place& place, size_t size);
// Each device has one stream here.
inline Allocator::AllocationPtr Alloc(const Place& place, size_t size,
                                      const Stream& /*stream*/) {
  return Alloc(place, size);
}
inline std::shared_ptr<Allocation> AllocShared(const Place& place,
                                               size_t size) {
  return Alloc(place, size);
}

// With a stream, the copy is queued behind the device's other work.
void Copy(const Place& dst_place, void* dst, const Place& src_place,
          const void* src, size_t size, void* stream);
void Copy(const Place& dst_place, void* dst, const Place& src_place,
          const void* src, size_t size);

}  // namespace phi::memory_utils
