// A context in a member, or in a macro, becomes the values that are read from it.
// RUN: port . -o out
#include "demo.h"

struct Waiter {
  explicit Waiter(const fw::ExecutionContext& ctx) : ctx_(ctx) {}
  void Run() const { ctx_.device_context().Wait(); }
  float Gain() const { return ctx_.Attr<float>("gain"); }
  const fw::ExecutionContext& ctx_;
};
#define PLACE ctx.GetPlace()

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    Waiter(ctx).Run();
    out[0] = PLACE.GetDeviceId() + Waiter(ctx).Gain();
  }
};

REGISTER_DEMO(Kernel<float>);
