// A pointer to the context becomes one to the device context.
// RUN: port . -o out
#include "demo.h"

thread_local const fw::ExecutionContext* current = nullptr;

inline void Finish() { current->device_context().Wait(); }

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    current = &ctx;
    *ctx.Output<Tensor>("Out")->mutable_data<T>(current->GetPlace()) = 1;
    Finish();
  }
};

REGISTER_DEMO(Kernel<float>);
