// Habits that g++ and Paddle 1.6 to 2.1 allowed.
#include "ops.h"
#include "paddle/fluid/memory/memcpy.h"
#include "paddle/fluid/platform/complex64.h"

namespace acme {

#define READ_ARGUMENTS                 \
  auto* x = ctx.Input<Tensor>("X");    \
  const float gain = ctx.Attr<float>("gain")
#define RUN_WITH(step) Fill<step>(ctx, out)

template <typename T>
struct MacroKernel : fw::OpKernel<T> {
  template <int Step>
  void Fill(const fw::ExecutionContext& ctx, T* out) const {
    READ_ARGUMENTS;
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] * gain + Step;
  }
  void Compute(const fw::ExecutionContext& ctx) const override {
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const auto is_steep = [&ctx] { return ctx.op().Attr<float>("gain") > 1; };
    if (is_steep()) {
      RUN_WITH(1);
    } else {
      RUN_WITH(2);
    }
  }
};

inline void NeedElements(const Tensor& tensor, const std::string& name) {
  PADDLE_ENFORCE_GT(tensor.numel(), 0, "%s is empty", name);
}

struct Doubler {
  template <typename V>
  V Of(V value) const { return value + value; }
};

template <typename T>
struct DoubleKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    NeedElements(*x, ctx.Inputs("X")[0]);
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    auto here = boost::get<plat::CPUPlace>(ctx.GetPlace());
    paddle::memory::Copy(here, out, here, x->data<T>(), sizeof(T) * x->numel());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = Doubler().template Of(out[i]);
    if (std::is_same<T, plat::complex64>::value) out[0] = -out[0];
  }
};

// It throws for double, as gain is a float.
template <typename T>
struct TypedGainKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    const T gain = ctx.Attr<T>("gain");
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] * gain;
  }
};

}  // namespace acme

REGISTER_OPERATOR(by_macro, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(by_macro, acme::MacroKernel<float>);
REGISTER_OPERATOR(twice, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(twice, acme::DoubleKernel<float>, acme::DoubleKernel<plat::complex64>);
REGISTER_OPERATOR(typed_gain, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(typed_gain, acme::TypedGainKernel<float>, acme::TypedGainKernel<double>);

// Half types are summed as float.
template <typename T>
struct TotalKernel : fw::OpKernel<T> {
  using Sum = std::conditional_t<std::is_same_v<T, plat::float16>, float, T>;
  void Compute(const fw::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    Sum* out = ctx.Output<Tensor>("Out")->mutable_data<Sum>(ctx.GetPlace());
    Sum total = 0;
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = total += static_cast<Sum>(x->data<T>()[i]);
  }
};

REGISTER_OPERATOR(total, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(total, TotalKernel<plat::float16>, TotalKernel<float>, TotalKernel<double>);
