#pragma once

#include "fluid2phi/internal/complex_number.h"

namespace phi::dtype {

template <typename T>
struct complex : ::fluid2phi::internal::ComplexNumber<complex<T>, T> {
  using ::fluid2phi::internal::ComplexNumber<complex<T>, T>::ComplexNumber;
};

}  // namespace phi::dtype
