// The behaviour shared by phi's and fluid's complex<T>. Unlike std::complex,
// `real` and `imag` are data members and it works in device code.
#pragma once

#include <complex>
#include <ostream>
#include <type_traits>

#include "fluid2phi/internal/plain_number.h"
#include "paddle/common/hostdevice.h"

namespace fluid2phi::internal {

template <typename Self, typename T>
struct ComplexNumber {
  using value_type = T;

  ComplexNumber() = default;
  HOSTDEVICE ComplexNumber(T real_part, T imag_part)
      : real(real_part), imag(imag_part) {}
  template <typename U, std::enable_if_t<kIsPlainNumber<U>, int> = 0>
  HOSTDEVICE ComplexNumber(U value) : real(static_cast<T>(value)), imag(0) {}
  template <typename U, typename = typename U::Format>
  HOSTDEVICE explicit ComplexNumber(const U& short_float)
      : real(static_cast<T>(short_float)), imag(0) {}
  template <typename Other, typename U>
  HOSTDEVICE ComplexNumber(const ComplexNumber<Other, U>& other)
      : real(static_cast<T>(other.real)), imag(static_cast<T>(other.imag)) {}
  template <typename U>
  ComplexNumber(const std::complex<U>& other)
      : real(static_cast<T>(other.real())),
        imag(static_cast<T>(other.imag())) {}

  template <typename U, typename = std::enable_if_t<kIsPlainNumber<U>>>
  HOSTDEVICE explicit operator U() const {
    if constexpr (std::is_same_v<U, bool>) {
      return real != 0 || imag != 0;
    } else {
      return static_cast<U>(real);
    }
  }
  template <typename U>
  explicit operator std::complex<U>() const {
    return std::complex<U>(real, imag);
  }

  HOSTDEVICE friend Self operator+(const Self& a, const Self& b) {
    return Self(a.real + b.real, a.imag + b.imag);
  }
  HOSTDEVICE friend Self operator-(const Self& a, const Self& b) {
    return Self(a.real - b.real, a.imag - b.imag);
  }
  HOSTDEVICE friend Self operator*(const Self& a, const Self& b) {
    return Self(a.real * b.real - a.imag * b.imag,
                a.real * b.imag + a.imag * b.real);
  }
  HOSTDEVICE friend Self operator/(const Self& a, const Self& b) {
    const Self scaled = a * conj(b);
    const T norm = b.real * b.real + b.imag * b.imag;
    return Self(scaled.real / norm, scaled.imag / norm);
  }
  HOSTDEVICE friend Self operator-(const Self& a) {
    return Self(-a.real, -a.imag);
  }
  HOSTDEVICE friend Self& operator+=(Self& a, const Self& b) {
    return a = a + b;
  }
  HOSTDEVICE friend Self& operator-=(Self& a, const Self& b) {
    return a = a - b;
  }
  HOSTDEVICE friend Self& operator*=(Self& a, const Self& b) {
    return a = a * b;
  }
  HOSTDEVICE friend Self& operator/=(Self& a, const Self& b) {
    return a = a / b;
  }

  HOSTDEVICE friend bool operator==(const Self& a, const Self& b) {
    return a.real == b.real && a.imag == b.imag;
  }
  HOSTDEVICE friend bool operator!=(const Self& a, const Self& b) {
    return !(a == b);
  }
  // Ordering looks at the real part alone.
  HOSTDEVICE friend bool operator<(const Self& a, const Self& b) {
    return a.real < b.real;
  }
  HOSTDEVICE friend bool operator<=(const Self& a, const Self& b) {
    return a.real <= b.real;
  }
  HOSTDEVICE friend bool operator>(const Self& a, const Self& b) {
    return b < a;
  }
  HOSTDEVICE friend bool operator>=(const Self& a, const Self& b) {
    return b <= a;
  }

  HOSTDEVICE friend Self conj(const Self& a) { return Self(a.real, -a.imag); }
  HOSTDEVICE friend T abs(const Self& a) { return ::hypot(a.real, a.imag); }
  friend Self sqrt(const Self& a) {
    return std::sqrt(std::complex<T>(a.real, a.imag));
  }
  friend Self log(const Self& a) {
    return std::log(std::complex<T>(a.real, a.imag));
  }
  friend Self tanh(const Self& a) {
    return std::tanh(std::complex<T>(a.real, a.imag));
  }
  friend Self pow(const Self& a, const Self& b) {
    return std::pow(std::complex<T>(a.real, a.imag),
                    std::complex<T>(b.real, b.imag));
  }
  friend std::ostream& operator<<(std::ostream& out, const Self& a) {
    return out << '(' << a.real << ", " << a.imag << ')';
  }

  T real;
  T imag;
};

}  // namespace fluid2phi::internal
