// A helper of the tree's math/ is carried to kernels/funcs/.
// RUN: port . -o out
#include "demo.h"
#include "math/twice.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = paddle::operators::math::Twice(1);
  }
};

REGISTER_DEMO(Kernel<float>);

//--- math/twice.h
#pragma once
namespace paddle::operators::math {
int Twice(int value);
}

//--- math/twice.cc
#include "twice.h"
namespace paddle::operators::math {
int Twice(int value) { return 2 * value; }
}
