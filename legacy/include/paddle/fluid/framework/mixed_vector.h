#pragma once

#include <utility>
#include <vector>

#include "paddle/fluid/platform/place.h"

namespace paddle::framework {

// fluid's vector for LoD levels and rows. Its device mirror is not offered.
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
  const T* Data(const platform::Place& place) const {
    PADDLE_ENFORCE(
        platform::is_cpu_place(place),
        platform::errors::Unimplemented("A Vector has no data on %s.", place));
    return this->data();
  }
  T* MutableData(const platform::Place& place) {
    return const_cast<T*>(Data(place));
  }
};

template <typename T>
using CPUVector = Vector<T>;

}  // namespace paddle::framework
