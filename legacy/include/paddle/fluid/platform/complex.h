#pragma once

#include "paddle/phi/common/data_type.h"

#ifdef FLUID2PHI_DIALECT_HYBRID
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
