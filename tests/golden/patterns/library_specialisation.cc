// A specialisation stays in the library's namespace.
// RUN: port . -o out
#include "demo.h"

struct Key { int value; };
template <>
struct std::hash<Key> {
  size_t operator()(const Key& key) const { return key.value; }
};

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = std::hash<Key>()(Key{1});
  }
};

REGISTER_DEMO(Kernel<float>);
