#include "copied/helpers.h"
#include "ops.h"

// Unfolds X into windows of two by two, swaps their rows of taps, and folds them back.
struct SmearKernel : fw::OpKernel<float> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    namespace math = paddle::operators::math;
    using Cpu = plat::CPUDeviceContext;
    const auto& cpu = ctx.device_context<Cpu>();
    const Tensor& x = *ctx.Input<Tensor>("X");
    PADDLE_ENFORCE_EQ(x.dims().size(), 3, "X is channels by height by width.");
    const int64_t channels = x.dims()[0], height = x.dims()[1], width = x.dims()[2];
    Tensor image, columns, upper, lower;
    image.mutable_data<float>({height, width, channels}, ctx.GetPlace());
    math::Transpose<Cpu, float, 3>()(cpu, x, &image, {1, 2, 0});
    columns.mutable_data<float>({channels, 2, 2, height + 1, width + 1}, ctx.GetPlace());
    math::Im2ColFunctor<math::ColFormat::kCFO, Cpu, float>()(cpu, image, {1, 1}, {1, 1}, {1, 1, 1, 1}, &columns, fw::DataLayout::kNHWC);
    std::vector<Tensor*> rows = {&upper, &lower};
    for (Tensor* row : rows) row->mutable_data<float>({channels, 1, 2, height + 1, width + 1}, ctx.GetPlace());
    math::SplitFunctor<Cpu, float>()(cpu, columns, {&upper, &lower}, 1, &rows);
    math::ConcatFunctor<Cpu, float>()(cpu, {lower, upper}, 1, &columns);
    auto* out = ctx.Output<Tensor>("Out");
    out->mutable_data<float>(ctx.GetPlace());
    math::SetConstant<Cpu, float>()(cpu, out, 0);
    math::Col2ImFunctor<math::ColFormat::kCFO, Cpu, float>()(cpu, columns, {1, 1}, {1, 1}, {1, 1, 1, 1}, out);
  }
};

REGISTER_OPERATOR(smear, SameShapeOp, GainMaker);
REGISTER_OP_CPU_KERNEL(smear, SmearKernel);
