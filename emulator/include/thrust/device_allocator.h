// In place of Thrust's, which takes the host's memory on the host's back end.
#pragma once

#include <thrust/device_ptr.h>
#include <thrust/device_reference.h>

#include <new>

#include "cuda_runtime.h"

THRUST_NAMESPACE_BEGIN

template <typename T>
struct device_allocator {
  using value_type = T;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;

  device_allocator() = default;
  template <typename Other>
  device_allocator(const device_allocator<Other>& /*other*/) {}

  pointer allocate(size_t count) {
    T* memory = nullptr;
    if (cudaMalloc(&memory, count * sizeof(T)) != cudaSuccess)
      throw std::bad_alloc();
    return pointer(memory);
  }
  void deallocate(pointer memory, size_t /*count*/) noexcept {
    cudaFree(memory.get());
  }
  bool operator==(const device_allocator& /*other*/) const { return true; }
  bool operator!=(const device_allocator& /*other*/) const { return false; }
};

THRUST_NAMESPACE_END
