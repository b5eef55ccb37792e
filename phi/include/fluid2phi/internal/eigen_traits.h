// Teaches Eigen about the 16-bit and complex element types.
#pragma once

#include <limits>

#include "unsupported/Eigen/CXX11/Tensor"

namespace fluid2phi::internal {

template <typename T>
struct ShortFloatEigenTraits : Eigen::GenericNumTraits<T> {
  enum { RequireInitialization = 0 };
  // These two are as both Paddles have them, and not std::numeric_limits'.
  static constexpr bool kIsHalf = T::Format::kDigits == 11;
  EIGEN_DEVICE_FUNC static T epsilon() {
    return T(kIsHalf ? 0x1p-13F : 0x1p-23F);
  }
  EIGEN_DEVICE_FUNC static T dummy_precision() {
    return T(kIsHalf ? 1e-2F : 1e-5F);
  }
  EIGEN_DEVICE_FUNC static T highest() { return std::numeric_limits<T>::max(); }
  EIGEN_DEVICE_FUNC static T lowest() {
    return std::numeric_limits<T>::lowest();
  }
  EIGEN_DEVICE_FUNC static T infinity() {
    return std::numeric_limits<T>::infinity();
  }
  EIGEN_DEVICE_FUNC static T quiet_NaN() {
    return std::numeric_limits<T>::quiet_NaN();
  }
};

template <typename T>
struct ShortFloatErf {
  EIGEN_DEVICE_FUNC static T run(const T& x) {
    return T(Eigen::numext::erf(static_cast<float>(x)));
  }
};

template <typename T>
struct ComplexEigenTraits
    : Eigen::NumTraits<std::complex<typename T::value_type>> {
  using NonInteger = T;
  using Nested = T;
  using Literal = T;
};

}  // namespace fluid2phi::internal

// On a GPU, Eigen would look for these among CUDA's own functions.
#define FLUID2PHI_DEFINE_EIGEN_FUNCTIONS(Type)                               \
  template <>                                                                \
  EIGEN_DEVICE_FUNC inline bool numext::isnan(const Type& a) {               \
    return a.IsNan();                                                        \
  }                                                                          \
  template <>                                                                \
  EIGEN_DEVICE_FUNC inline bool numext::isinf(const Type& a) {               \
    return a.IsInf();                                                        \
  }                                                                          \
  template <>                                                                \
  EIGEN_DEVICE_FUNC inline bool numext::isfinite(const Type& a) {            \
    return !a.IsNan() && !a.IsInf();                                         \
  }                                                                          \
  template <>                                                                \
  EIGEN_DEVICE_FUNC inline Type numext::mini(const Type& a, const Type& b) { \
    return b < a ? b : a;                                                    \
  }                                                                          \
  template <>                                                                \
  EIGEN_DEVICE_FUNC inline Type numext::maxi(const Type& a, const Type& b) { \
    return a < b ? b : a;                                                    \
  }

#define FLUID2PHI_DEFINE_EIGEN_TRAITS(space)                              \
  namespace Eigen {                                                       \
  template <>                                                             \
  struct NumTraits<space::float16>                                        \
      : ::fluid2phi::internal::ShortFloatEigenTraits<space::float16> {};  \
  template <>                                                             \
  struct NumTraits<space::bfloat16>                                       \
      : ::fluid2phi::internal::ShortFloatEigenTraits<space::bfloat16> {}; \
  template <typename T>                                                   \
  struct NumTraits<space::complex<T>>                                     \
      : ::fluid2phi::internal::ComplexEigenTraits<space::complex<T>> {};  \
  template <>                                                             \
  struct internal::erf_impl<space::float16>                               \
      : ::fluid2phi::internal::ShortFloatErf<space::float16> {};          \
  FLUID2PHI_DEFINE_EIGEN_FUNCTIONS(space::float16)                        \
  FLUID2PHI_DEFINE_EIGEN_FUNCTIONS(space::bfloat16)                       \
  }
