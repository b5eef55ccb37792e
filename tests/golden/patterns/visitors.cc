// Visitors of a variable and of a variant.
// RUN: port . -o out
#include "demo.h"
#include "paddle/fluid/framework/var_type.h"

struct Height {
  void operator()(const fw::LoDTensor& dense) const { *result = dense.dims()[0]; }
  void operator()(const fw::SelectedRows& rows) const { *result = rows.height(); }
  void operator()(const fw::LoDTensorArray& array) const { *result = array.size(); }
  template <typename Other>
  void operator()(const Other&) const {}
  float* result;
};

struct Value : boost::static_visitor<float> {
  float operator()(float number) const { return number; }
  float operator()(const char*) const { return 0; }
};

struct Kernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    fw::VisitVarType(*ctx.InputVar("X"), Height{out});
    const boost::variant<float, const char*> gain = ctx.Attr<float>("gain");
    *out *= gain.apply_visitor(Value());
  }
};

REGISTER_DEMO(Kernel);
