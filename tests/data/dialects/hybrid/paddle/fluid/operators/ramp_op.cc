// An operator as Paddle 2.5 has them: phi's types inside a fluid kernel.
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/phi/kernels/funcs/jit/kernels.h"
#include "paddle/phi/kernels/funcs/math_function.h"
#include "paddle/phi/kernels/funcs/ramp.h"

namespace paddle {
namespace operators {

class RampOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", phi::flatten_to_1d(ctx->GetInputDim("X")));
  }

 protected:
  phi::KernelKey GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    const auto* x = ctx.Input<phi::DenseTensor>("X");
    return phi::KernelKey(ctx.GetPlace(), phi::DataLayout::ALL_LAYOUT, x->dtype());
  }
};

struct RampMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<float>("floor", "").SetDefault(1.5f);
    AddComment("Adds a floor and a sawtooth.");
  }
};

inline void Fill(const platform::DeviceContext& dev_ctx, float value, phi::DenseTensor* out) {
  using Square = phi::jit::KernelFuncs<phi::jit::VSquareTuple<float>, platform::CPUPlace>;
  phi::funcs::set_constant(dev_ctx, out, Square::Cache().At(1)(value));
}

template <typename T, typename DeviceContext>
class RampKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    PADDLE_ENFORCE_EQ(platform::is_cpu_place(ctx.Input<phi::DenseTensor>("X")->place()), true,
                      platform::errors::InvalidArgument("X was not brought to the kernel's device."));
    auto* out = ctx.Output<phi::DenseTensor>("Out");
    out->mutable_data<T>(ctx.GetPlace());
    const DeviceContext& device = ctx.template device_context<DeviceContext>();
    Fill(device, ctx.Attr<float>("floor"), out);
    phi::funcs::AddRamp<DeviceContext, T>()(device, *ctx.Input<phi::DenseTensor>("X"), out);
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(ramp, paddle::operators::RampOp, paddle::operators::RampMaker);
PD_REGISTER_STRUCT_KERNEL(ramp, CPU, ALL_LAYOUT, paddle::operators::RampKernel, float, paddle::platform::float16) {
  kernel->OutputAt(0).SetDataType(kernel_key.dtype());
}
