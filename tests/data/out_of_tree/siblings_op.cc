// A kernel base of the library's own, whose subclasses each read other things.
#include "ops.h"

namespace acme {

template <typename T>
struct Typed : fw::OpKernelBase {
  using ELEMENT_TYPE = T;
};

template <typename T>
class Guarded : public Typed<T> {
 public:
  void Compute(const fw::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    Work(ctx);
  }
  virtual void Work(const fw::ExecutionContext& ctx) const = 0;
};

template <typename T>
class Stretch : public Guarded<T> {
 public:
  void Work(const fw::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->data<T>();
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] * ctx.Attr<float>("gain");
  }
};

template <typename T>
class Lift : public Guarded<T> {
 public:
  void Work(const fw::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* bias = ctx.Input<Tensor>("Bias");
    const T more = bias != nullptr && bias->numel() > 0 ? bias->data<T>()[0] : 0;
    T* out = ctx.Output<Tensor>("Out")->data<T>();
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] + ctx.Attr<int>("shift") + more;
  }
};

}  // namespace acme

REGISTER_OPERATOR(stretch, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(stretch, acme::Stretch<float>, acme::Stretch<double>);
REGISTER_OPERATOR(lift, SameShapeOp, ShiftMaker);
REGISTER_OP_CPU_KERNEL(lift, acme::Lift<float>);
