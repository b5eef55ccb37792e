#pragma once

// The C names matter: without these two, an unqualified exp(float) or
// abs(double) silently picks the double or int overload.
#include <math.h>
#include <stdlib.h>

#if defined(__CUDACC__)
#define HOSTDEVICE __host__ __device__
#define DEVICE __device__
#define HOST __host__
#else
#define HOSTDEVICE
#define DEVICE
#define HOST
#endif
