#pragma once

#include <cstddef>

#include "paddle/phi/common/place.h"

namespace phi {

// A block of memory on one place. The shared_ptr that holds it frees it.
class Allocation {
 public:
  Allocation(void* data, size_t size, const Place& place)
      : data_(data), size_(size), place_(place) {}

  void* ptr() const { return data_; }
  size_t size() const { return size_; }
  const Place& place() const { return place_; }

 private:
  void* data_;
  size_t size_;
  Place place_;
};

}  // namespace phi
