// Converts between float and float16 correctly. Without F16C, Paddle 3.3 shifts
// by more than 63 bits for a float near 1e-25, which so becomes up to 6e-5.
// Its header is therefore sent down its path for F16C, with these two functions
// in place of the instructions.
#pragma once

#if defined(__x86_64__) && !defined(__F16C__) && !defined(__CUDACC__)
#include <immintrin.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <limits>

namespace wrapper::half_bits {

// float's exponent has a bias that is 112 greater, and 13 more bits follow it.
inline constexpr uint32_t kMoreBias = 112U << 23;
inline constexpr int kMoreBits = 13;

template <typename To, typename From>
To BitsAs(From from) {
  To to;
  std::memcpy(&to, &from, sizeof(to));
  return to;
}

// To the nearest, and of two to the even one.
inline uint16_t Narrow(float value) {
  const uint32_t sign = BitsAs<uint32_t>(value) >> 16 & 0x8000U;
  const uint32_t size = BitsAs<uint32_t>(value) & 0x7fffffffU;
  if (size > 0x7f800000U) return sign | 0x7e00U;
  if (size >= BitsAs<uint32_t>(65520.0F)) return sign | 0x7c00U;
  // The last place of 0.5F is that of a subnormal float16, so the sum rounds.
  if (size < BitsAs<uint32_t>(0x1p-14F))
    return sign | (BitsAs<uint32_t>(BitsAs<float>(size) + 0.5F) -
                   BitsAs<uint32_t>(0.5F));
  return sign |
         (size - kMoreBias + 0xfffU + (size >> kMoreBits & 1)) >> kMoreBits;
}

inline float Widen(uint16_t bits) {
  const uint32_t size = bits & 0x7fffU;
  const uint32_t wide =
      size >= 0x7c00U  ? size << kMoreBits | 0x7f800000U
      : size >= 0x400U ? (size << kMoreBits) + kMoreBias
                       : BitsAs<uint32_t>(static_cast<float>(size) * 0x1p-24F);
  return BitsAs<float>(wide | (bits & 0x8000U) << 16);
}

}  // namespace wrapper::half_bits

#pragma push_macro("_cvtss_sh")
#undef _cvtss_sh
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming):
// Paddle's header spells these.
#define __F16C__ 1
#define _cvtss_sh(value, rounding) ::wrapper::half_bits::Narrow(value)
#define _cvtsh_ss(bits) ::wrapper::half_bits::Widen(bits)
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#include_next "paddle/phi/common/float16.h"
#undef __F16C__
#undef _cvtsh_ss
#pragma pop_macro("_cvtss_sh")
#else
#include_next "paddle/phi/common/float16.h"
#endif
