// A free operator goes with the type of its parameters.
// RUN: port . -o out
#include "demo.h"

struct Entry { int key; };
bool operator<(Entry a, Entry b) { return a.key > b.key; }

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = std::min(Entry{1}, Entry{2}).key;
  }
};

REGISTER_DEMO(Kernel<float>);
