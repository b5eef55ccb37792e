// A helper that comes to repeat one of its overloads is left out.
// RUN: port . -o out
#include "demo.h"

template <typename DeviceContext>
int Wait(const DeviceContext& dev_ctx) {
  return dev_ctx.Wait(), 1;
}
template <typename DeviceContext>
int Wait(const fw::ExecutionContext& ctx) {
  return ctx.template device_context<DeviceContext>().Wait(), 1;
}

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Wait<plat::CPUDeviceContext>(ctx);
  }
};

REGISTER_DEMO(Kernel<float>);
