// A loop over the attributes that a functor lists.
// RUN: port . -o out
#include "demo.h"

struct Functor {
  float gain;
  std::vector<std::pair<const char*, float*>> GetAttrs() {
    return {{"gain", &gain}};
  }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    Functor functor;
    auto attrs = functor.GetAttrs();
    for (auto& attr : attrs) *attr.second = ctx.Attr<float>(attr.first);
    out[0] = functor.gain;
  }
};

REGISTER_DEMO(Kernel<float>);
