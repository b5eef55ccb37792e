#pragma once

#include "fluid2phi/internal/short_float.h"

FLUID2PHI_DEFINE_SHORT_FLOAT(phi::dtype, float16, HalfFormat)

#ifdef __CUDACC__
#include <cuda_fp16.h>

#define PADDLE_CUDA_FP16
#endif
#define CUDA_ARCH_FP16_SUPPORTED(architecture) ((architecture) >= 600)
#define PADDLE_ALIGN(bytes) __attribute__((aligned(bytes)))
