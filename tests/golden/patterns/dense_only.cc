// A check that an input is dense keeps its class of error. A helper that had
// no include of Paddle's gets those of the integer types.
// RUN: port . -o out
// SHOW: compat/*
// SHOW: infermeta/*.cc
// SHOW: kernels/funcs/*
#include "demo.h"
#include "last.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const fw::Variable* x = ctx.InputVar("X");
    PADDLE_ENFORCE_EQ(x->IsType<fw::LoDTensor>(), true,
                      plat::errors::Unimplemented("X must be dense."));
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Last(x->Get<fw::LoDTensor>().numel());
  }
};

REGISTER_DEMO(Kernel<float>);

//--- last.h
#pragma once

inline int64_t Last(size_t count) { return count - 1; }
