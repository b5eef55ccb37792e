#pragma once

#include <cstddef>

#include "paddle/phi/common/place.h"
#include "paddle/phi/core/dense_tensor.h"

namespace phi {

// The device that a kernel runs on. Neither kind of allocation clears memory.
class DeviceContext {
 public:
  virtual ~DeviceContext() = default;

  const Place& GetPlace() const { return place_; }
  void Wait() const;

  void* Alloc(TensorBase* tensor, DataType dtype,
              size_t requested_size = 0) const;
  void* HostAlloc(TensorBase* tensor, DataType dtype,
                  size_t requested_size = 0) const;

  template <typename T>
  T* Alloc(TensorBase* tensor, size_t requested_size = 0) const {
    return static_cast<T*>(
        Alloc(tensor, CppTypeToDataType<T>::Type(), requested_size));
  }
  template <typename T>
  T* HostAlloc(TensorBase* tensor, size_t requested_size = 0) const {
    return static_cast<T*>(
        HostAlloc(tensor, CppTypeToDataType<T>::Type(), requested_size));
  }

 protected:
  explicit DeviceContext(const Place& place) : place_(place) {}

 private:
  Place place_;

  DISABLE_COPY_AND_ASSIGN(DeviceContext);
};

}  // namespace phi
