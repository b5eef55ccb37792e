// One operator with the same body on both sides, as a port has, so that only
// the call differs.
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/phi/core/compat/op_utils.h"
#include "paddle/phi/core/kernel_registry.h"

namespace twin {

namespace fluid = paddle::framework;

template <typename T>
void AddScaled(const phi::DenseTensor& x, const phi::DenseTensor& y,
               float weight, T* out) {
  const T* a = x.data<T>();
  const T* b = y.data<T>();
  for (int64_t i = 0, count = x.numel(); i < count; ++i)
    out[i] = a[i] + weight * b[i];
}

struct Maker : fluid::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
    AddAttr<float>("weight", "").SetDefault(2);
  }
};

struct Op : fluid::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;

  void InferShape(fluid::InferShapeContext* ctx) const override {
    const fluid::DDim dims = ctx->GetInputDim("X");
    PADDLE_ENFORCE(dims == ctx->GetInputDim("Y"),
                   common::errors::InvalidArgument("The shapes differ."));
    ctx->SetOutputDim("Out", dims);
    ctx->ShareLoD("X", "Out");
  }
};

struct FluidKernel : fluid::OpKernel<float> {
  void Compute(const fluid::ExecutionContext& ctx) const override {
    AddScaled(
        *ctx.Input<fluid::Tensor>("X"), *ctx.Input<fluid::Tensor>("Y"),
        ctx.Attr<float>("weight"),
        ctx.Output<fluid::Tensor>("Out")->mutable_data<float>(ctx.GetPlace()));
  }
};

void InferMeta(const phi::MetaTensor& x, const phi::MetaTensor& y,
               float /*weight*/, phi::MetaTensor* out) {
  const phi::DDim dims = x.dims();
  PADDLE_ENFORCE(dims == y.dims(),
                 common::errors::InvalidArgument("The shapes differ."));
  out->set_dims(dims);
  out->share_lod(x);
  out->set_layout(x.layout());
  out->set_dtype(x.dtype());
}

template <typename T, typename Context>
void PhiKernel(const Context& dev_ctx, const phi::DenseTensor& x,
               const phi::DenseTensor& y, float weight, phi::DenseTensor* out) {
  AddScaled(x, y, weight, dev_ctx.template Alloc<T>(out));
}

phi::KernelSignature Mapping(const phi::ArgumentMappingContext& /*ctx*/) {
  return {"twin", {"X", "Y"}, {"weight"}, {"Out"}};
}

}  // namespace twin

REGISTER_OPERATOR(twin, twin::Op, twin::Maker);
REGISTER_OP_CPU_KERNEL(twin, twin::FluidKernel);
PD_REGISTER_INFER_META_FN(twin, twin::InferMeta);
PD_REGISTER_KERNEL(twin, CPU, ALL_LAYOUT, twin::PhiKernel, float) {}
PD_REGISTER_ARG_MAPPING_FN(twin, twin::Mapping);
