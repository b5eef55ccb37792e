// The functions that device code calls without including anything.
#pragma once

#include <type_traits>

void __syncwarp(unsigned = ~0U);
void __threadfence();
unsigned __ballot_sync(unsigned, int);
unsigned __activemask();
int __all_sync(unsigned, int);
int __any_sync(unsigned, int);
int __syncthreads_and(int);
int __syncthreads_or(int);
int __syncthreads_count(int);
void __threadfence_block();
void __trap();

int __clz(int);
int __clzll(long long);
int __ffs(int);
int __popc(unsigned);
int __popcll(unsigned long long);
unsigned __umulhi(unsigned, unsigned);

float __expf(float);
float __logf(float);
float __sinf(float);
float __cosf(float);
float __powf(float, float);
float __saturatef(float);
float erfinvf(float);
double erfinv(double);
float normcdff(float);
double normcdf(double);
float __fdividef(float, float);
float rsqrtf(float);
float rsqrt(float);
double rsqrt(double);
int __float_as_int(float);
float __int_as_float(int);
unsigned __float_as_uint(float);
float __uint_as_float(unsigned);
long long __double_as_longlong(double);
double __longlong_as_double(long long);
template <typename T>
T __ldg(const T*);

#define FLUID2PHI_STUB(name)           \
  template <typename T, typename... U> \
  T name(T*, U...);
FLUID2PHI_STUB(atomicAdd)
FLUID2PHI_STUB(atomicSub)
FLUID2PHI_STUB(atomicMax)
FLUID2PHI_STUB(atomicMin)
FLUID2PHI_STUB(atomicExch)
FLUID2PHI_STUB(atomicCAS)
FLUID2PHI_STUB(atomicAnd)
FLUID2PHI_STUB(atomicOr)
FLUID2PHI_STUB(atomicXor)
FLUID2PHI_STUB(atomicInc)
FLUID2PHI_STUB(atomicDec)
#undef FLUID2PHI_STUB

#define FLUID2PHI_STUB(name) \
  template <typename T>      \
  T name(unsigned, T, int, int = warpSize);
FLUID2PHI_STUB(__shfl_sync)
FLUID2PHI_STUB(__shfl_up_sync)
FLUID2PHI_STUB(__shfl_down_sync)
FLUID2PHI_STUB(__shfl_xor_sync)
#undef FLUID2PHI_STUB

// Those of CUDA 8, which take no mask.
#define FLUID2PHI_STUB(name) \
  template <typename T>      \
  T name(T, int, int = warpSize);
FLUID2PHI_STUB(__shfl)
FLUID2PHI_STUB(__shfl_up)
FLUID2PHI_STUB(__shfl_down)
FLUID2PHI_STUB(__shfl_xor)
#undef FLUID2PHI_STUB

template <typename A, typename B>
std::common_type_t<A, B> min(A, B);
template <typename A, typename B>
std::common_type_t<A, B> max(A, B);
