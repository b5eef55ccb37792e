// Divides complex numbers on the host as fluid did. Paddle 3 scales them first,
// which rounds otherwise, and gives a number where fluid gave NaN.
#pragma once

#include_next "paddle/phi/common/complex.h"

#ifndef __CUDA_ARCH__
namespace phi::dtype {

#define WRAPPER_COMPLEX_DIVISION(T)                               \
  template <>                                                     \
  HOSTDEVICE inline complex<T> operator/(const complex<T>& a,     \
                                         const complex<T>& b) {   \
    const complex<T> scaled = a * complex<T>(b.real, -b.imag);    \
    const T norm = b.real * b.real + b.imag * b.imag;             \
    return {scaled.real / norm, scaled.imag / norm};              \
  }                                                               \
  template <>                                                     \
  HOSTDEVICE inline complex<T>& operator/=(complex<T>& a,         \
                                           const complex<T>& b) { \
    return a = a / b;                                             \
  }

WRAPPER_COMPLEX_DIVISION(float)
WRAPPER_COMPLEX_DIVISION(double)

#undef WRAPPER_COMPLEX_DIVISION

}  // namespace phi::dtype
#endif
