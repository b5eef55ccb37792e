// The functions that CUDA adds to the C library's. Its fast ones are exact
// here.
#pragma once

// nvcc includes these too, which put their overloads in the global namespace.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <climits>
#include <cstdint>
#include <limits>

namespace fluid2phi::emulator {

template <typename To, typename From>
To SameBits(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  memcpy(static_cast<void*>(&result), &value, sizeof(To));
  return result;
}

// A whole number as a GPU converts it: to the nearest in range, and NaN to 0.
template <typename Integer>
Integer Saturated(double whole) {
  using Limits = std::numeric_limits<Integer>;
  if (whole >= static_cast<double>(Limits::max())) return Limits::max();
  if (whole <= static_cast<double>(Limits::min())) return Limits::min();
  return isnan(whole) ? 0 : static_cast<Integer>(whole);
}

}  // namespace fluid2phi::emulator

#define FLUID2PHI_INTEGER_EXTREMES(T)                                         \
  inline T min(T a, T b) { return b < a ? b : a; }                            \
  inline T max(T a, T b) { return b > a ? b : a; }                            \
  inline unsigned T min(unsigned T a, unsigned T b) { return b < a ? b : a; } \
  inline unsigned T max(unsigned T a, unsigned T b) { return b > a ? b : a; } \
  inline unsigned T min(unsigned T a, T b) {                                  \
    return min(a, static_cast<unsigned T>(b));                                \
  }                                                                           \
  inline unsigned T max(unsigned T a, T b) {                                  \
    return max(a, static_cast<unsigned T>(b));                                \
  }                                                                           \
  inline unsigned T min(T a, unsigned T b) { return min(b, a); }              \
  inline unsigned T max(T a, unsigned T b) { return max(b, a); }
FLUID2PHI_INTEGER_EXTREMES(int)
FLUID2PHI_INTEGER_EXTREMES(long)
FLUID2PHI_INTEGER_EXTREMES(long long)
#undef FLUID2PHI_INTEGER_EXTREMES
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
inline double min(float a, double b) { return fmin(double{a}, b); }
inline double max(float a, double b) { return fmax(double{a}, b); }
inline double min(double a, float b) { return min(b, a); }
inline double max(double a, float b) { return max(b, a); }

inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return static_cast<float>(rsqrt(double{x})); }
inline float rsqrt(float x) { return rsqrtf(x); }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
inline float normcdff(float x) {
  return static_cast<float>(normcdf(double{x}));
}
inline float normcdf(float x) { return normcdff(x); }

// glibc declares these names, and does not export them.
#define __cosf cosf
#define __exp10f exp10f
#define __expf expf
#define __log10f log10f
#define __log2f log2f
#define __logf logf
#define __powf powf
#define __sincosf sincosf
#define __sinf sinf
#define __tanf tanf

inline float __fdividef(float a, float b) { return a / b; }
inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

#define FLUID2PHI_ROUNDINGS(name, From, To)                    \
  inline To name##_rn(From x) {                                \
    return ::fluid2phi::emulator::Saturated<To>(nearbyint(x)); \
  }                                                            \
  inline To name##_rz(From x) {                                \
    return ::fluid2phi::emulator::Saturated<To>(trunc(x));     \
  }                                                            \
  inline To name##_rd(From x) {                                \
    return ::fluid2phi::emulator::Saturated<To>(floor(x));     \
  }                                                            \
  inline To name##_ru(From x) {                                \
    return ::fluid2phi::emulator::Saturated<To>(ceil(x));      \
  }
FLUID2PHI_ROUNDINGS(__float2int, float, int)
FLUID2PHI_ROUNDINGS(__float2uint, float, unsigned)
FLUID2PHI_ROUNDINGS(__float2ll, float, long long)
FLUID2PHI_ROUNDINGS(__double2int, double, int)
FLUID2PHI_ROUNDINGS(__double2ll, double, long long)
#undef FLUID2PHI_ROUNDINGS
inline float __int2float_rn(int x) { return static_cast<float>(x); }

#define FLUID2PHI_BIT_CAST(name, From, To) \
  inline To name(From x) { return ::fluid2phi::emulator::SameBits<To>(x); }
FLUID2PHI_BIT_CAST(__float_as_int, float, int)
FLUID2PHI_BIT_CAST(__float_as_uint, float, unsigned)
FLUID2PHI_BIT_CAST(__int_as_float, int, float)
FLUID2PHI_BIT_CAST(__uint_as_float, unsigned, float)
FLUID2PHI_BIT_CAST(__double_as_longlong, double, long long)
FLUID2PHI_BIT_CAST(__longlong_as_double, long long, double)
#undef FLUID2PHI_BIT_CAST

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __umulhi(unsigned a, unsigned b) {
  return uint64_t{a} * b >> 32;
}
inline int __mulhi(int a, int b) { return int64_t{a} * b >> 32; }

template <typename T>
T __ldg(const T* address) {
  return *address;
}
