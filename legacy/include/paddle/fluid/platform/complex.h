#pragma once

#include "fluid2phi/internal/dialect.h"
#include "paddle/phi/common/data_type.h"

#ifdef FLUID2PHI_SINCE_2_3
namespace paddle::platform {
using ::phi::dtype::complex;
}  // namespace paddle::platform
#else
namespace paddle::platform {

template <typename T>
struct complex : ::fluid2phi::internal::ComplexNumber<complex<T>, T> {
  using ::fluid2phi::internal::ComplexNumber<complex<T>, T>::ComplexNumber;
};

}  // namespace paddle::platform

template <typename T>
struct phi::CppTypeToDataType<paddle::platform::complex<T> >
    : phi::CppTypeToDataType<phi::dtype::complex<T> > {};
#endif

// The names of 2.0 and 2.1.
namespace paddle::platform {
using complex64 = complex<float>;
using complex128 = complex<double>;
}  // namespace paddle::platform
