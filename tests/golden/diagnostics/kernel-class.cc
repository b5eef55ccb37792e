// Compute is defined in another file.
// RUN: port . -o out
// SHOW: nothing
#include "demo.h"

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override;
};

REGISTER_DEMO(Kernel);
