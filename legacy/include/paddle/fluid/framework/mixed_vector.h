#pragma once

#include <utility>
#include <vector>

#include "fluid2phi/internal/device_copies.h"
#include "fluid2phi/internal/dialect.h"
#include "paddle/fluid/platform/place.h"
#include "paddle/phi/core/mixed_vector.h"

namespace paddle::framework {

// fluid's vector for LoD levels and rows, which a device can read and write.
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
  // What a launch in the same statement writes there comes back when that
  // statement ends. A later write is an error when the kernel returns.
  T* CUDAMutableData(const platform::Place& place,
                     ::fluid2phi::internal::WriteBack&& at_end = {}) {
    return static_cast<T*>(
        at_end.CopyToDevice(place, this->data(), this->size() * sizeof(T)));
  }
  const T* Data(const platform::Place& place) const {
    return platform::is_cpu_place(place) ? this->data() : CUDAData(place);
  }
  T* MutableData(const platform::Place& place,
                 ::fluid2phi::internal::WriteBack&& at_end = {}) {
    return platform::is_cpu_place(place)
               ? this->data()
               : CUDAMutableData(place, std::move(at_end));
  }
};

template <typename T>
using CPUVector = Vector<T>;

#ifdef FLUID2PHI_SINCE_2_3
using ::phi::MixVector;
#endif

}  // namespace paddle::framework
