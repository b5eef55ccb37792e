#pragma once

#include <utility>
#include <vector>

#include "fluid2phi/internal/device_copies.h"
#include "paddle/fluid/platform/place.h"

namespace paddle::framework {

// fluid's vector for LoD levels and rows. A device may read it, not write it.
template <typename T>
class Vector : public std::vector<T> {
 public:
  using std::vector<T>::vector;
  Vector() = default;
  Vector(std::vector<T> values) : std::vector<T>(std::move(values)) {}

  template <typename Iterator>
  void Extend(Iterator begin, Iterator end) {
    this->insert(this->end(), begin, end);
  }
  // A copy of the present values, valid until the kernel returns.
  const T* CUDAData(const platform::Place& place) const {
    return static_cast<const T*>(::fluid2phi::internal::CopyToDevice(
        place, this->data(), this->size() * sizeof(T)));
  }
  // Const, so that code which would write through it does not compile.
  const T* CUDAMutableData(const platform::Place& place) {
    return CUDAData(place);
  }
  const T* Data(const platform::Place& place) const {
    return platform::is_cpu_place(place) ? this->data() : CUDAData(place);
  }
  T* MutableData(const platform::Place& place) {
    PADDLE_ENFORCE(platform::is_cpu_place(place),
                   platform::errors::Unimplemented(
                       "A Vector cannot be written on %s.", place));
    return this->data();
  }
};

template <typename T>
using CPUVector = Vector<T>;

}  // namespace paddle::framework
