// Rows of the table of fluid's API: names, members and calls.
// RUN: port . -o out
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const Tensor* x = ctx.Input<Tensor>("X");
    Tensor copy;
    fw::TensorCopy(*x, plat::CPUPlace(), ctx.device_context(), &copy);
    const fw::DDim shape = fw::flatten_to_2d(copy.dims(), 1);
    auto bytes = paddle::memory::Alloc(ctx.device_context(), 8);
    if (!plat::is_gpu_place(x->place())) out[0] = shape[0];
    out[0] += x->type() == fw::proto::VarType::FP32;
  }
};

REGISTER_DEMO(Kernel<float>);
