#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "paddle/phi/common/place.h"

namespace phi {
class Allocation;
class DenseTensor;
}  // namespace phi

namespace fluid2phi::internal {
// Counts writes in place. Kept with the memory, so that all its tensors agree.
inline uint32_t& InplaceVersionOf(::phi::Allocation& memory);
}  // namespace fluid2phi::internal

namespace phi {

// A block of memory on one place. The shared_ptr that holds it frees it.
class Allocation {
 public:
  Allocation(void* data, size_t size, const Place& place)
      : data_(data), size_(size), place_(place) {}

  // Null for no bytes.
  void* ptr() const { return size_ > 0 ? data_ : nullptr; }
  size_t size() const { return size_; }
  const Place& place() const { return place_; }

 protected:
  // What the device gave, which is an address also for no bytes.
  void* address() const { return data_; }

 private:
  friend class DenseTensor;
  friend uint32_t& ::fluid2phi::internal::InplaceVersionOf(Allocation& memory);

  uint32_t inplace_version_ = 0;
  void* data_;
  size_t size_;
  Place place_;
};

// Only its pointer type is offered: memory comes from a fluid2phi::Device.
class Allocator {
 public:
  using DeleterType = std::function<void(Allocation*)>;
  using AllocationPtr = std::unique_ptr<Allocation, DeleterType>;
};

}  // namespace phi

inline uint32_t& fluid2phi::internal::InplaceVersionOf(
    ::phi::Allocation& memory) {
  return memory.inplace_version_;
}
