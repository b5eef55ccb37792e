// The context and the element types for which this folder's files instantiate.
#pragma once

#include "paddle/fluid/framework/operator.h"

// Use these only in other macros. Anywhere else a port would write the CPU's
// name and the GPU's in one place.
#ifdef __CUDACC__
#define FLUID2PHI_LIBRARY_CONTEXT ::paddle::platform::CUDADeviceContext
#define FLUID2PHI_LIBRARY_DEVICE ::Eigen::GpuDevice
#else
#define FLUID2PHI_LIBRARY_CONTEXT ::paddle::platform::CPUDeviceContext
#define FLUID2PHI_LIBRARY_DEVICE ::Eigen::DefaultDevice
#endif

#define FLUID2PHI_FOR_REALS(instantiate) \
  instantiate(float);                    \
  instantiate(double)

#define FLUID2PHI_FOR_NUMBERS(instantiate) \
  FLUID2PHI_FOR_REALS(instantiate);        \
  instantiate(int);                        \
  instantiate(int64_t)

#define FLUID2PHI_FOR_ALL_ELEMENTS(instantiate)    \
  FLUID2PHI_FOR_NUMBERS(instantiate);              \
  instantiate(bool);                               \
  instantiate(int8_t);                             \
  instantiate(uint8_t);                            \
  instantiate(int16_t);                            \
  instantiate(::paddle::platform::float16);        \
  instantiate(::paddle::platform::bfloat16);       \
  instantiate(::paddle::platform::complex<float>); \
  instantiate(::paddle::platform::complex<double>)
