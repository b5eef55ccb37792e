// Half-precision numbers. Each operation rounds once.
#pragma once

#include <cstdint>
#include <type_traits>

#include "cuda_runtime.h"

namespace fluid2phi::emulator {

// By hand, since GCC has no _Float16 on x86 before version 12. It rounds to the
// nearest, and ties to even.
inline uint16_t HalfBitsOf(double number) {
  const auto bits = SameBits<uint64_t>(number);
  const uint64_t sign = bits >> 48 & 0x8000;
  const uint64_t fraction = bits & ((uint64_t{1} << 52) - 1);
  const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
  if (exponent == 1024 && fraction != 0) return sign | 0x7e00 | fraction >> 42;
  if (exponent > 15) return sign | 0x7c00;
  if (exponent < -25) return sign;
  const bool is_normal = exponent >= -14;
  const int dropped = is_normal ? 42 : 28 - exponent;
  const uint64_t digits = fraction | uint64_t{1} << 52;
  const uint64_t below_half = (uint64_t{1} << (dropped - 1)) - 1;
  const uint64_t kept =
      (digits + below_half + (digits >> dropped & 1)) >> dropped;
  // The leading digit adds one to the exponent, and so may a carry.
  return sign | (kept + (is_normal ? (exponent + 14) << 10 : 0));
}

inline float FloatOfHalfBits(uint16_t bits) {
  const uint32_t sign = (bits & 0x8000U) << 16;
  const uint32_t exponent = bits >> 10 & 0x1f;
  const uint32_t fraction = bits & 0x3ff;
  const uint32_t magnitude =
      exponent == 0
          ? SameBits<uint32_t>(static_cast<float>(fraction) * 0x1p-24F)
          : (exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13;
  return SameBits<float>(sign | magnitude);
}

}  // namespace fluid2phi::emulator

struct __half_raw {
  unsigned short x;
};

struct __half {
  __half() = default;
  template <typename T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  __half(T number)
      : bits(::fluid2phi::emulator::HalfBitsOf(static_cast<double>(number))) {}
  __half(__half_raw raw) : bits(raw.x) {}
  operator float() const {
    return ::fluid2phi::emulator::FloatOfHalfBits(bits);
  }
  explicit operator __half_raw() const { return {bits}; }

  uint16_t bits;
};
using half = __half;

struct alignas(4) __half2 {
  __half x, y;
};
using half2 = __half2;

inline float __half2float(half x) { return x; }
inline half __float2half(float x) { return x; }
inline half __float2half_rn(float x) { return x; }
inline half __double2half(double x) { return x; }
inline half __int2half_rn(int x) { return x; }
inline unsigned short __half_as_ushort(half x) { return __half_raw(x).x; }
inline half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }

inline half2 __halves2half2(half low, half high) { return {low, high}; }
inline half2 __half2half2(half x) { return {x, x}; }
inline half2 __float2half2_rn(float x) { return {x, x}; }
inline half2 __floats2half2_rn(float low, float high) { return {low, high}; }
inline half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
inline float2 __half22float2(half2 pair) { return {pair.x, pair.y}; }
inline half __low2half(half2 pair) { return pair.x; }
inline half __high2half(half2 pair) { return pair.y; }
inline float __low2float(half2 pair) { return pair.x; }
inline float __high2float(half2 pair) { return pair.y; }

#define FLUID2PHI_HALF_ARITHMETIC(op, name, name_for_pairs)               \
  inline half operator op(half a, half b) {                               \
    return __half2float(a) op __half2float(b);                            \
  }                                                                       \
  inline half2 operator op(half2 a, half2 b) {                            \
    return {a.x op b.x, a.y op b.y};                                      \
  }                                                                       \
  inline half& operator op##=(half & a, half b) { return a = a op b; }    \
  inline half2& operator op##=(half2 & a, half2 b) { return a = a op b; } \
  inline half name(half a, half b) { return a op b; }                     \
  inline half2 name_for_pairs(half2 a, half2 b) { return a op b; }
FLUID2PHI_HALF_ARITHMETIC(+, __hadd, __hadd2)
FLUID2PHI_HALF_ARITHMETIC(-, __hsub, __hsub2)
FLUID2PHI_HALF_ARITHMETIC(*, __hmul, __hmul2)
FLUID2PHI_HALF_ARITHMETIC(/, __hdiv, __h2div)
#undef FLUID2PHI_HALF_ARITHMETIC

inline half operator+(half x) { return x; }
inline half2 operator+(half2 x) { return x; }
inline half operator-(half x) { return -__half2float(x); }
inline half __hneg(half x) { return -x; }
inline half __hfma(half a, half b, half c) {
  return fma(double{a}, double{b}, double{c});
}
inline half2 __hfma2(half2 a, half2 b, half2 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
inline half hexp(half x) { return expf(x); }
inline half hlog(half x) { return logf(x); }
inline half hsqrt(half x) { return sqrtf(x); }
inline half hrsqrt(half x) { return rsqrtf(x); }
inline bool __hisnan(half x) { return isnan(__half2float(x)); }
inline bool __heq(half a, half b) { return a == b; }
inline bool __hne(half a, half b) { return a < b || a > b; }
inline bool __hlt(half a, half b) { return a < b; }
inline bool __hle(half a, half b) { return a <= b; }
inline bool __hgt(half a, half b) { return a > b; }
inline bool __hge(half a, half b) { return a >= b; }

inline half atomicAdd(half* address, half value) {
  return ::fluid2phi::emulator::Atomically(
      address, [value](half old) { return old + value; });
}
