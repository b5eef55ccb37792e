#pragma once

#define CUDA_VERSION 12090
#define CUDART_VERSION 12090

#define __host__
#define __device__
#define __constant__
#define __grid_constant__
#define __forceinline__ inline
// Empty, as the standard library writes it inside __attribute__.
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))
// NVIDIA's own headers of cuRAND use these.
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END

// The translator finds the other keywords by these marks. Without it, code can
// be parsed but not run.
#ifdef FLUID2PHI_TRANSLATES_CUDA
#define __global__ __fluid2phi_global__
#define __shared__ __fluid2phi_shared__
#define __launch_bounds__(threads, ...) __fluid2phi_bounds__(threads)
#else
#define __global__
#define __shared__
#define __launch_bounds__(...)
#endif
