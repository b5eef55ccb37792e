// Python loads the library in fluid's way.
// RUN: scan .
// SHOW: nothing
#include "demo.h"

template <typename T>
struct Kernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    out[0] = ctx.Attr<float>("gain");
  }
};

REGISTER_DEMO(Kernel<float>);

//--- load.py
import paddle.fluid as fluid

fluid.load_op_library("demo.so")


def demo(x, gain):
    out = helper.create_variable_for_type_inference(x.dtype)
    helper.append_op(type="demo", inputs={"X": [x]}, outputs={"Out": out}, attrs={"gain": 2 * gain})
    return out


def demo_by_names(x):
    inputs = {"X": x}
    attrs = {}
    attrs["gain"] = 3.0
    helper.append_op("demo", inputs, outputs={"Out": [out]}, attrs=attrs)


def demo_by_callers(inputs, outputs, attrs):
    helper.append_op(type="demo", inputs=inputs, outputs=outputs, attrs=attrs)
    helper.append_op(type="relu", inputs=inputs, outputs=outputs)
