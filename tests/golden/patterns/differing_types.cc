// Edits and compat:: functions make up for where phi's types differ.
// RUN: port . -o out
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    Tensor fresh;
    fw::DDim shape;
    out[0] = fresh.dims().size() + shape.size();
    out[0] += ctx.Input<Tensor>("X")->Slice(0, 1).numel();
    out[0] += static_cast<int>(ctx.Input<Tensor>("X")->type());
  }
};

REGISTER_DEMO(Kernel<float>);
