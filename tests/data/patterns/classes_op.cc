// Kernel classes that are more than a Compute.
#include "same_shape.h"

#define HALF_OF(value) ((value) / 2)

namespace plat = paddle::platform;

namespace studio {

using namespace paddle::framework;

enum class Rounding { kDown, kUp };

template <typename T, Rounding kRounding>
struct Halve {
  using ELEMENT_TYPE = T;
  T operator()(T value) const { return HALF_OF(kRounding == Rounding::kUp ? value + 1 : value); }
};

// One class serves two operators.
template <typename Functor>
class MapKernel : public OpKernel<typename Functor::ELEMENT_TYPE> {
  using T = typename Functor::ELEMENT_TYPE;

  void Compute(const ExecutionContext& ctx) const override {
    const Tensor& x = *ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    std::transform(x.data<T>(), x.data<T>() + x.numel(), out, Functor());
  }
};

}  // namespace studio

namespace paddle {
namespace operators {

class OffsetMaker : public UnaryMaker {
  void AddMore() override {
    AddInput("Extra", "").AsDispensable();
    AddAttr<std::vector<int>>("steps", "").SetDefault({1, -2});
    AddAttr<std::string>("default", "").SetDefault("a: \"b\" #c");
  }
};

// A helper that reads slots and attributes itself.
static float TotalOffset(const framework::ExecutionContext& ctx) {
  float total = ctx.Attr<std::string>("default") == "negative" ? -1 : 1;
  for (int step : ctx.Attr<std::vector<int>>("steps")) total += step;
  if (ctx.HasInput("Extra")) total += ctx.Input<framework::Tensor>("Extra")->numel();
  return total;
}

// Two overloads that only the context tells apart.
template <typename DeviceContext>
float Bonus(const DeviceContext& dev_ctx) {
  return 1;
}
template <typename DeviceContext>
float Bonus(const framework::ExecutionContext& ctx) {
  return 10 * Bonus<DeviceContext>(ctx.template device_context<DeviceContext>());
}

template <typename DeviceContext, typename T>
class OffsetKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* out = ctx.Output<framework::Tensor>("Out");
    Prepare<1>(ctx, out);
    const T offset = static_cast<T>(TotalOffset(ctx) + Bonus<DeviceContext>(ctx));
    for (int64_t i = 0; i < out->numel(); ++i) out->data<T>()[i] = Twice(out->data<T>()[i]) + offset;
  }

 private:
  template <int kUnused>
  void Prepare(const framework::ExecutionContext& ctx, framework::Tensor* out) const {
    framework::TensorCopy(*ctx.Input<framework::Tensor>("X"), ctx.GetPlace(),
                          ctx.template device_context<DeviceContext>(), out);
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
using studio::Halve;
using studio::Rounding;

REGISTER_OPERATOR(halve_down, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(halve_down, studio::MapKernel<Halve<int, Rounding::kDown>>,
                       studio::MapKernel<Halve<int64_t, Rounding::kDown>>);
REGISTER_OPERATOR(halve_up, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(halve_up, studio::MapKernel<Halve<int, Rounding::kUp>>);
REGISTER_OPERATOR(offset, ops::SameShapeOp, ops::OffsetMaker);
REGISTER_OP_CPU_KERNEL(offset, ops::OffsetKernel<plat::CPUDeviceContext, float>,
                       ops::OffsetKernel<plat::CPUDeviceContext, plat::float16>);
