// A variable that Compute makes in its scope lasts until the kernel returns.
// RUN: port . -o out
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Tensor* source = ctx.Input<Tensor>("X");
    if (ctx.Attr<float>("gain") > 0) {
      auto* copy = const_cast<fw::Scope&>(ctx.scope()).Var()->GetMutable<fw::LoDTensor>();
      fw::TensorCopy(*source, ctx.GetPlace(), copy);
      source = copy;
    }
    ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace())[0] = source->data<T>()[0];
  }
};

REGISTER_DEMO(Kernel<float>);
