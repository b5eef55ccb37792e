// float4 and its kin.
#pragma once

#define FLUID2PHI_STUB(name, T)     \
  struct name##2 { T x, y; };       \
  struct name##3 { T x, y, z; };    \
  struct name##4 { T x, y, z, w; }; \
  name##2 make_##name##2(T, T);     \
  name##3 make_##name##3(T, T, T);  \
  name##4 make_##name##4(T, T, T, T);
FLUID2PHI_STUB(char, signed char)
FLUID2PHI_STUB(uchar, unsigned char)
FLUID2PHI_STUB(short, short)
FLUID2PHI_STUB(int, int)
FLUID2PHI_STUB(uint, unsigned)
FLUID2PHI_STUB(long, long)
FLUID2PHI_STUB(longlong, long long)
FLUID2PHI_STUB(float, float)
FLUID2PHI_STUB(double, double)
#undef FLUID2PHI_STUB

using cuComplex = float2;
using cuFloatComplex = float2;
using cuDoubleComplex = double2;
cuFloatComplex make_cuFloatComplex(float, float);
cuDoubleComplex make_cuDoubleComplex(double, double);
