#pragma once

struct __half {
  __half() = default;
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  __half(T);
  operator float() const;

  unsigned short bits;
};
struct __half2 {
  __half x, y;
};
using half = __half;
using half2 = __half2;

#define FLUID2PHI_STUB(op)                       \
  half operator op(const half&, const half&);    \
  half& operator op##=(half&, const half&);      \
  half2 operator op(const half2&, const half2&); \
  half2& operator op##=(half2&, const half2&);
FLUID2PHI_STUB(+)
FLUID2PHI_STUB(-)
FLUID2PHI_STUB(*)
FLUID2PHI_STUB(/)
#undef FLUID2PHI_STUB

#define FLUID2PHI_STUB(name)  \
  half __h##name(half, half); \
  half2 __h##name##2(half2, half2);
FLUID2PHI_STUB(add)
FLUID2PHI_STUB(sub)
FLUID2PHI_STUB(mul)
FLUID2PHI_STUB(max)
FLUID2PHI_STUB(min)
#undef FLUID2PHI_STUB

#define FLUID2PHI_STUB(name) \
  half h##name(half);        \
  half2 h2##name(half2);
FLUID2PHI_STUB(exp)
FLUID2PHI_STUB(log)
FLUID2PHI_STUB(sqrt)
FLUID2PHI_STUB(rsqrt)
#undef FLUID2PHI_STUB

half __hdiv(half, half);
half2 __h2div(half2, half2);
half __float2half(float);
half __float2half_rn(float);
float __half2float(half);
half __ushort_as_half(unsigned short);
unsigned short __half_as_ushort(half);

half2 __float2half2_rn(float);
half2 __floats2half2_rn(float, float);
half2 __float22half2_rn(float2);
half2 __half2half2(half);
half2 __halves2half2(half, half);
float2 __half22float2(half2);
half __low2half(half2);
half __high2half(half2);
float __low2float(half2);
float __high2float(half2);
