// Element types: converting them, computing in them, and finding one from a
// DataType.
#pragma once

#include <cstdint>
#include <type_traits>

#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/utils/data_type.h"

#define FLUID2PHI_FLOAT_TYPES phi::dtype::float16, float, double
#define FLUID2PHI_INTEGER_TYPES uint8_t, int8_t, int16_t, int32_t, int64_t
#define FLUID2PHI_NUMBER_TYPES FLUID2PHI_INTEGER_TYPES, FLUID2PHI_FLOAT_TYPES
#define FLUID2PHI_ALL_TYPES                           \
  bool, FLUID2PHI_NUMBER_TYPES, phi::dtype::bfloat16, \
      phi::dtype::complex<float>, phi::dtype::complex<double>

namespace fluid2phi::kernels {

// Calls visit(T()) with the one of `Types` that `dtype` names.
template <typename... Types, typename Visit>
void WithType(phi::DataType dtype, Visit visit) {
  const bool found = ((dtype == phi::CppTypeToDataType<Types>::Type() &&
                       (visit(Types()), true)) ||
                      ...);
  if (!found)
    PADDLE_THROW(common::errors::Unimplemented(
        "This operation does not take %s.", dtype));
}

struct alignas(8) TwoWords {
  uint64_t low, high;
};

// Calls visit(Word()) with a type of that many bytes, for code that only moves
// elements.
template <typename Widest = TwoWords, typename Visit>
void WithWord(size_t size, Visit visit) {
  if (size == 1) return visit(uint8_t());
  if (size == 2) return visit(uint16_t());
  if (size == 4) return visit(uint32_t());
  if (size == 8) return visit(uint64_t());
  visit(Widest());
}

template <typename T>
inline constexpr bool kIsShortFloat = std::is_same_v<T, phi::dtype::float16> ||
                                      std::is_same_v<T, phi::dtype::bfloat16>;
template <typename T>
inline constexpr bool kIsComplex = false;
template <typename T>
inline constexpr bool kIsComplex<phi::dtype::complex<T>> = true;

// What T is computed in. Integers are unsigned there, so that overflow wraps.
template <typename T>
using Computed =
    std::conditional_t<std::is_integral_v<T>,
                       std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>,
                       std::conditional_t<kIsShortFloat<T>, float, T>>;

// Rounds to the odd neighbour, after which rounding to fewer bits gives what
// one rounding would.
HOSTDEVICE inline float RoundToOdd(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest == value || value != value)
    return nearest;  // NOLINT(misc-redundant-expression)
  const uint32_t toward_zero =
      internal::BitCast<uint32_t>(nearest) -
      (fabs(static_cast<double>(nearest)) > fabs(value) ? 1 : 0);
  return internal::BitCast<float>(toward_zero | 1U);
}

// As NumPy's astype().
template <typename To, typename From>
HOSTDEVICE To Convert(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (kIsComplex<From> && !kIsComplex<To> &&
                       !std::is_same_v<To, bool>) {
    return Convert<To>(value.real);
  } else if constexpr (kIsShortFloat<From>) {
    return Convert<To>(static_cast<float>(value));
  } else if constexpr (kIsShortFloat<To> && !std::is_same_v<From, float>) {
    return To(RoundToOdd(static_cast<double>(value)));
  } else if constexpr (std::is_floating_point_v<From> &&
                       std::is_integral_v<To> && sizeof(To) < 4 &&
                       !std::is_same_v<To, bool>) {
    return static_cast<To>(static_cast<int32_t>(value));
  } else {
    return static_cast<To>(value);
  }
}

template <typename T>
T ScalarAs(const phi::Scalar& scalar) {
  if constexpr (kIsShortFloat<T>) {
    return Convert<T>(scalar.to<double>());
  } else {
    return scalar.to<T>();
  }
}

}  // namespace fluid2phi::kernels
