// The 16-bit floating-point types, written once. phi and fluid each name their
// own float16 and bfloat16: distinct types, whose Format says how they round.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <ostream>
#include <type_traits>

#include "fluid2phi/internal/plain_number.h"
#include "paddle/common/hostdevice.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

namespace fluid2phi::internal {

template <typename To, typename From>
HOSTDEVICE inline To BitCast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof(to));
  return to;
}

// IEEE binary16, rounded to nearest even.
struct HalfFormat {
  static constexpr int kDigits = 11;
  static constexpr uint16_t kInfinity = 0x7c00, kMin = 0x0400,
                            kEpsilon = 0x1400;

  HOSTDEVICE static uint16_t Encode(float value) {
    const uint32_t sign = (BitCast<uint32_t>(value) >> 16) & 0x8000U;
    const uint32_t bits = BitCast<uint32_t>(value) & 0x7fffffffU;
    if (bits > 0x7f800000U) return sign | 0x7e00U;
    if (bits >= 0x477ff000U) return sign | kInfinity;
    if (bits < 0x38800000U) {
      // Adding one half lets the hardware round to a subnormal's spacing.
      return sign | (BitCast<uint32_t>(BitCast<float>(bits) + 0.5F) & 0x7ffU);
    }
    return sign | ((bits - 0x38000000U + 0xfffU + ((bits >> 13) & 1U)) >> 13);
  }
  HOSTDEVICE static float Decode(uint16_t half) {
    const uint32_t sign = (half & 0x8000U) << 16;
    const uint32_t bits = (half & 0x7fffU) << 13;
    if ((half & kInfinity) == kInfinity) {
      return BitCast<float>(sign | 0x7f800000U | bits);
    }
    return BitCast<float>(sign |
                          BitCast<uint32_t>(BitCast<float>(bits) * 0x1p112F));
  }
};

// The upper half of a float, rounded to nearest even.
struct BrainFormat {
  static constexpr int kDigits = 8;
  static constexpr uint16_t kInfinity = 0x7f80, kMin = 0x0080,
                            kEpsilon = 0x3c00;

  HOSTDEVICE static uint16_t Encode(float value) {
    const auto bits = BitCast<uint32_t>(value);
    if ((bits & 0x7fffffffU) > 0x7f800000U) return 0x7fffU;
    return (bits + 0x7fffU + ((bits >> 16) & 1U)) >> 16;
  }
  HOSTDEVICE static float Decode(uint16_t half) {
    return BitCast<float>(static_cast<uint32_t>(half) << 16);
  }
};

template <typename Self, typename Encoding>
struct ShortFloat {
  using Format = Encoding;

  ShortFloat() = default;
  template <typename T,
            typename = decltype(static_cast<float>(std::declval<T>()))>
  HOSTDEVICE explicit ShortFloat(const T& value)
      : x(Format::Encode(static_cast<float>(value))) {}
  template <typename Twin, typename TwinFormat,
            typename = std::enable_if_t<TwinFormat::kDigits == Format::kDigits>>
  HOSTDEVICE ShortFloat(const ShortFloat<Twin, TwinFormat>& twin) : x(twin.x) {}

  template <typename T, typename = std::enable_if_t<kIsPlainNumber<T>>>
  HOSTDEVICE Self& operator=(T value) {
    x = Format::Encode(static_cast<float>(value));
    return static_cast<Self&>(*this);
  }
  template <typename T, typename = std::enable_if_t<kIsPlainNumber<T>>>
  HOSTDEVICE explicit operator T() const {
    return static_cast<T>(Format::Decode(x));
  }

#ifdef __CUDACC__
  HOSTDEVICE __half to_half() const { return __float2half(Format::Decode(x)); }
  HOSTDEVICE explicit operator __half() const { return to_half(); }
  // A template, so that nothing converts to a half to get here.
  template <typename T, std::enable_if_t<std::is_same_v<T, __half>, int> = 0>
  HOSTDEVICE Self& operator=(const T& value) {
    return *this = __half2float(value);
  }
#endif

  HOSTDEVICE static Self FromBits(uint16_t bits) {
    Self value;
    value.x = bits;
    return value;
  }

#define FLUID2PHI_ARITHMETIC(op)                                     \
  HOSTDEVICE friend Self operator op(const Self& a, const Self& b) { \
    return Self(Format::Decode(a.x) op Format::Decode(b.x));         \
  }                                                                  \
  HOSTDEVICE friend Self& operator op##=(Self & a, const Self & b) { \
    return a = a op b;                                               \
  }
  FLUID2PHI_ARITHMETIC(+)
  FLUID2PHI_ARITHMETIC(-)
  FLUID2PHI_ARITHMETIC(*)
  FLUID2PHI_ARITHMETIC(/)
#undef FLUID2PHI_ARITHMETIC

#define FLUID2PHI_COMPARISON(op)                                     \
  HOSTDEVICE friend bool operator op(const Self& a, const Self& b) { \
    return Format::Decode(a.x) op Format::Decode(b.x);               \
  }
  FLUID2PHI_COMPARISON(==)
  FLUID2PHI_COMPARISON(!=)
  FLUID2PHI_COMPARISON(<)
  FLUID2PHI_COMPARISON(<=)
  FLUID2PHI_COMPARISON(>)
  FLUID2PHI_COMPARISON(>=)
#undef FLUID2PHI_COMPARISON

#define FLUID2PHI_FUNCTION(name)                 \
  HOSTDEVICE friend Self name(const Self& a) {   \
    return Self(::name##f(Format::Decode(a.x))); \
  }
  FLUID2PHI_FUNCTION(exp)
  FLUID2PHI_FUNCTION(expm1)
  FLUID2PHI_FUNCTION(log)
  FLUID2PHI_FUNCTION(sqrt)
  FLUID2PHI_FUNCTION(tanh)
  FLUID2PHI_FUNCTION(erf)
  FLUID2PHI_FUNCTION(ceil)
  FLUID2PHI_FUNCTION(floor)
  FLUID2PHI_FUNCTION(round)
#undef FLUID2PHI_FUNCTION

  HOSTDEVICE friend Self operator-(const Self& a) {
    return FromBits(a.x ^ 0x8000U);
  }
  HOSTDEVICE friend Self abs(const Self& a) { return FromBits(a.x & 0x7fffU); }
  HOSTDEVICE friend Self pow(const Self& a, const Self& b) {
    return Self(::powf(Format::Decode(a.x), Format::Decode(b.x)));
  }
  HOSTDEVICE bool IsNan() const { return (x & 0x7fffU) > Format::kInfinity; }
  HOSTDEVICE bool IsInf() const { return (x & 0x7fffU) == Format::kInfinity; }
  friend std::ostream& operator<<(std::ostream& out, const Self& a) {
    return out << Format::Decode(a.x);
  }

  uint16_t x;
};

template <typename T>
struct ShortFloatLimits : std::numeric_limits<float> {
  static constexpr int digits = T::Format::kDigits;
  static constexpr int digits10 = (digits - 1) * 3 / 10;
  HOSTDEVICE static T min() { return T::FromBits(T::Format::kMin); }
  HOSTDEVICE static T max() { return T::FromBits(T::Format::kInfinity - 1); }
  HOSTDEVICE static T lowest() { return -max(); }
  HOSTDEVICE static T epsilon() { return T::FromBits(T::Format::kEpsilon); }
  HOSTDEVICE static T infinity() { return T::FromBits(T::Format::kInfinity); }
  HOSTDEVICE static T quiet_NaN() { return T::FromBits(0x7fff); }
  HOSTDEVICE static T denorm_min() { return T::FromBits(1); }
};

}  // namespace fluid2phi::internal

// Defines space::Name. Operators call std::isnan and std::abs on these types,
// and both Paddles tell the standard library that they are floating-point
// types.
#define FLUID2PHI_DEFINE_SHORT_FLOAT(space, Name, Format)                  \
  namespace space {                                                        \
  struct Name                                                              \
      : ::fluid2phi::internal::ShortFloat<Name,                            \
                                          ::fluid2phi::internal::Format> { \
    using ShortFloat::ShortFloat;                                          \
    using ShortFloat::operator=;                                           \
  };                                                                       \
  }                                                                        \
  template <>                                                              \
  struct std::is_floating_point<space::Name> : std::true_type {};          \
  template <>                                                              \
  struct std::is_signed<space::Name> : std::true_type {};                  \
  template <>                                                              \
  struct std::is_unsigned<space::Name> : std::false_type {};               \
  namespace space {                                                        \
  HOSTDEVICE inline Name raw_uint16_to_##Name(uint16_t bits) {             \
    return Name::FromBits(bits);                                           \
  }                                                                        \
  HOSTDEVICE inline bool isnan(const Name& a) { return a.IsNan(); }        \
  HOSTDEVICE inline bool isinf(const Name& a) { return a.IsInf(); }        \
  HOSTDEVICE inline bool isfinite(const Name& a) {                         \
    return !a.IsNan() && !a.IsInf();                                       \
  }                                                                        \
  }                                                                        \
  namespace std {                                                          \
  template <>                                                              \
  struct numeric_limits<::space::Name>                                     \
      : ::fluid2phi::internal::ShortFloatLimits<::space::Name> {};         \
  HOSTDEVICE inline bool isnan(const ::space::Name& a) {                   \
    return isnan(static_cast<float>(a));                                   \
  }                                                                        \
  HOSTDEVICE inline bool isinf(const ::space::Name& a) {                   \
    return isinf(static_cast<float>(a));                                   \
  }                                                                        \
  HOSTDEVICE inline ::space::Name abs(const ::space::Name& a) {            \
    return ::space::Name(abs(static_cast<float>(a)));                      \
  }                                                                        \
  }
