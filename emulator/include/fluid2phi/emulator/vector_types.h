#pragma once

#include <cstddef>

#define FLUID2PHI_VECTOR_TYPES(name, T)                              \
  struct name##1 { T x; };                                           \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                 \
  struct name##3 { T x, y, z; };                                     \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {       \
    T x, y, z, w;                                                    \
  };                                                                 \
  inline name##1 make_##name##1(T x) { return {x}; }                 \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
FLUID2PHI_VECTOR_TYPES(char, signed char)
FLUID2PHI_VECTOR_TYPES(uchar, unsigned char)
FLUID2PHI_VECTOR_TYPES(short, short)
FLUID2PHI_VECTOR_TYPES(ushort, unsigned short)
FLUID2PHI_VECTOR_TYPES(int, int)
FLUID2PHI_VECTOR_TYPES(uint, unsigned)
FLUID2PHI_VECTOR_TYPES(long, long)
FLUID2PHI_VECTOR_TYPES(ulong, unsigned long)
FLUID2PHI_VECTOR_TYPES(longlong, long long)
FLUID2PHI_VECTOR_TYPES(ulonglong, unsigned long long)
FLUID2PHI_VECTOR_TYPES(float, float)
FLUID2PHI_VECTOR_TYPES(double, double)
#undef FLUID2PHI_VECTOR_TYPES

struct dim3 {
  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  constexpr dim3(uint3 sizes) : dim3(sizes.x, sizes.y, sizes.z) {}
  constexpr operator uint3() const { return {x, y, z}; }

  unsigned x, y, z;
};
