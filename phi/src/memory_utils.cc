#include "paddle/phi/common/memory_utils.h"

#include "fluid2phi/device.h"

namespace phi::memory_utils {

Allocator::AllocationPtr Alloc(const Place& place, size_t size) {
  auto owner = fluid2phi::Allocate(place, size);
  Allocation* const memory = owner.get();
  return {memory,
          [owner = std::move(owner)](Allocation*) mutable { owner.reset(); }};
}

void Copy(const Place& dst_place, void* dst, const Place& src_place,
          const void* src, size_t size, void* stream) {
  fluid2phi::CopyBytes(dst_place, dst, src_place, src, size,
                       /*blocking=*/stream == nullptr);
}

void Copy(const Place& dst_place, void* dst, const Place& src_place,
          const void* src, size_t size) {
  Copy(dst_place, dst, src_place, src, size, nullptr);
}

}  // namespace phi::memory_utils
