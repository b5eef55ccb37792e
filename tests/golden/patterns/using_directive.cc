// A deduction guide, a using-directive and an alias go with their users.
// RUN: port . -o out
#include "demo.h"

template <typename U>
struct Box { U value; };
Box(int) -> Box<double>;
namespace units { constexpr int kStep = 2; }
using namespace units;
namespace long_durations { constexpr int kHour = 3600; }
namespace durations = long_durations;

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = Box{kStep}.value + durations::kHour;
  }
};

REGISTER_DEMO(Kernel<float>);
