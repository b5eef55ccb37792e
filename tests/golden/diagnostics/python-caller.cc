// Python loads the library in fluid's way.
// RUN: scan .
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

//--- load.py
import paddle.fluid as fluid

fluid.load_op_library("demo.so")
