// A macro makes an overload for newer GPUs, in a branch that the parse skips.
// RUN: port . -o out
// SHOW: kernels/funcs/twice.h
//--- twice.h
#pragma once
#define DEFINE_TWICE(T) inline T Twice(T x) { return x + x; }

DEFINE_TWICE(float);
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
DEFINE_TWICE(double);
#else
inline double Twice(double x) { return 2 * x; }
#endif
//--- demo_op.cc
#include "demo.h"

REGISTER_OPERATOR(demo, DemoOp, DemoMaker);
//--- demo_op.cu
#include "demo.h"
#include "twice.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace(), Twice(T(1)));
  }
};

REGISTER_OP_CUDA_KERNEL(demo, Kernel<double>);
