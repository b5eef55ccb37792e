// Enough of CUDA for Clang to parse an operator's .cu file without NVIDIA's
// headers. Code is only ever parsed against this, never compiled.
#pragma once

// An installed cuDNN cannot be read together with these.
#define FLUID2PHI_CUDA_STAND_INS
#define CUDA_VERSION 13000
#define CUDART_VERSION 13000

struct dim3 {
  constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1)
      : x(across), y(down), z(deep) {}
  unsigned x, y, z;
};
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = 32;

#include "stand_ins/intrinsics.h"
#include "stand_ins/runtime_api.h"
#include "stand_ins/vector_types.h"
