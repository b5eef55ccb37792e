#pragma once

struct curandStateXORWOW {};
struct curandStatePhilox4_32_10 {};
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

template <typename State>
void curand_init(unsigned long long, unsigned long long, unsigned long long,
                 State*);

#define FLUID2PHI_STUB(Result, name) \
  template <typename State>          \
  Result name(State*);
FLUID2PHI_STUB(unsigned, curand)
FLUID2PHI_STUB(uint4, curand4)
FLUID2PHI_STUB(float, curand_uniform)
FLUID2PHI_STUB(float4, curand_uniform4)
FLUID2PHI_STUB(double, curand_uniform_double)
FLUID2PHI_STUB(double2, curand_uniform2_double)
FLUID2PHI_STUB(float, curand_normal)
FLUID2PHI_STUB(float4, curand_normal4)
FLUID2PHI_STUB(double, curand_normal_double)
#undef FLUID2PHI_STUB
