// A library's own classes around the context.
#include "ops.h"

namespace acme {

// Reads all that it needs when it is made.
struct Settings {
  explicit Settings(const fw::ExecutionContext& ctx) : shift(ctx.Attr<int>("shift")) {
    has_bias = ctx.HasInput("Bias");
  }
  int shift;
  bool has_bias;
};

// Keeps the context, and reads from it on demand.
template <typename T>
class Call {
 public:
  explicit Call(const fw::ExecutionContext& ctx) : ctx_(ctx) {}
  int64_t size() const { return ctx_.Input<Tensor>("X")->numel(); }
  T In(int64_t i) const { return ctx_.Input<Tensor>("X")->data<T>()[i]; }
  int64_t* Signs() const { return ctx_.Output<Tensor>("Out")->mutable_data<int64_t>(ctx_.GetPlace()); }

 private:
  const fw::ExecutionContext& ctx_;
};

template <typename T>
struct SignKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const Settings settings(ctx);
    Call<T> call(ctx);
    int64_t* out = call.Signs();
    for (int64_t i = 0; i < call.size(); ++i) out[i] = call.In(i) > settings.shift ? 1 : settings.has_bias ? -1 : 0;
  }
};

}  // namespace acme

REGISTER_OPERATOR(above, SameShapeOp, ShiftMaker);
REGISTER_OP_CPU_KERNEL(above, acme::SignKernel<float>, acme::SignKernel<double>);
