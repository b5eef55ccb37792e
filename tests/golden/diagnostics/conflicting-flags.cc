// The file is compiled with a flag that lays types out otherwise.
// RUN: port . -o out -p .
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = 0;
  }
};

REGISTER_DEMO(Kernel<float>);

//--- compile_commands.json
[{"directory": "@FOLDER@", "file": "demo_op.cc",
  "command": "c++ -fshort-enums -c demo_op.cc"}]
