// Overloads that only the device's own pass gets from a macro. Without one of
// them, the template would be chosen in silence.
// RUN: port . -o out
// SHOW: kernels/funcs/step.h
//--- step.h
#pragma once
template <typename T>
__device__ T StepUp(T x) { return x; }
template <typename T>
__device__ T StepDown(T x) { return x; }

#define STEP(way, T) __device__ inline T Step##way(T x)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
#define DEFINE_UP(T) STEP(Up, T) { return x + 1; }
#define DEFINE_PAIR(T) struct Unused {}; STEP(Down, T) { return x - 1; }
#define DEFINE_OTHER(T) STEP(Aside, T) { return -x; }
#else
#define DEFINE_UP(T)
#define DEFINE_PAIR(T) struct Unused {};
#define DEFINE_OTHER(T)
#endif
#define DEFINE_ALL DEFINE_UP(double)

DEFINE_UP(float)
DEFINE_ALL
DEFINE_PAIR(float)
DEFINE_OTHER(float)
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
STEP(Down, double) { return x - 2; }
#endif
//--- demo_op.cc
#include "demo.h"

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
//--- demo_op.cu
#include "demo.h"
#include "step.h"

template <typename T>
__global__ void Walk(T* out) { *out = StepDown(StepUp(T(0))); }

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    Walk<<<1, 1>>>(ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace()));
  }
};

REGISTER_OP_CUDA_KERNEL(demo, Kernel<float>, Kernel<double>);
