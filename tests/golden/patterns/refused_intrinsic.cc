// An intrinsic needs its flag.
// RUN: port . -o refused
// RUN: scan . --devices cpu -p flags
// SHOW: nothing
#include <immintrin.h>

#include "demo.h"

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    _mm256_storeu_ps(ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()), __m256{});
  }
};

REGISTER_DEMO(Kernel);
//--- flags/compile_commands.json
[{"directory": "@FOLDER@", "file": "demo_op.cc", "command": "g++ -mavx -c demo_op.cc"}]
