// A slot that may be dense or SelectedRows gives two kernels.
// RUN: port . -o out
// SHOW: kernels/cpu/*
// SHOW: compat/*
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const fw::Variable* x = ctx.InputVar("X");
    if (x->IsType<fw::SelectedRows>()) {
      out[0] = x->Get<fw::SelectedRows>().height();
    } else {
      out[0] = x->Get<fw::LoDTensor>().numel();
    }
  }
};

REGISTER_DEMO(Kernel<float>);
