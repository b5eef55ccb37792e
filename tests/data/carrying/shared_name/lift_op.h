// The second kernel needs the first one's class, whose name the first one's port would take.
#pragma once
#include "../kept/probe.h"

namespace paddle {
namespace operators {

inline int Lifted(int value) { return value + 1; }

template <typename T>
struct LiftKernel : framework::OpKernel<T> {
  void Compute(const Context& ctx) const override { List(ctx, {Lifted(0)}); }
};

struct LiftTwiceKernel : Kernel {
  void Compute(const Context& ctx) const override { List(ctx, {Lifted(Lifted(sizeof(LiftKernel<float>)))}); }
};

}  // namespace operators
}  // namespace paddle
