// A sum of which either term may be real.
#include "common.h"
#include "paddle/fluid/platform/complex.h"

namespace paddle {
namespace operators {

class CastingOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  framework::OpKernelType GetKernelTypeForVar(const std::string& name, const Tensor& tensor,
                                              const framework::OpKernelType& kernel) const override {
    if (framework::IsComplexType(kernel.data_type_))
      return framework::OpKernelType(tensor.type(), tensor.place(), tensor.layout());
    return framework::OpKernelType(kernel.data_type_, tensor.place(), tensor.layout());
  }
};

class MixedSumOp : public CastingOp {
 public:
  using CastingOp::CastingOp;
  void InferShape(InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("X"), ctx->GetInputDim("Y"),
                      platform::errors::InvalidArgument("X and Y differ in shape"));
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
  framework::OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateOrPromoteVarDataTypes(ctx, "X", "Y"), ctx.GetPlace());
  }
};

class MixedSumMaker : public XToOutMaker {
 public:
  void Make() override {
    XToOutMaker::Make();
    AddInput("Y", "");
  }
};

template <typename T>
class MixedSumKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* y = ctx.Input<Tensor>("Y");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] + y->data<T>()[i];
  }
};

template <typename T>
class MixedSumGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("mixed_sum_grad");
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), this->InputGrad("X"));
    op->SetOutput(GradVarName("Y"), this->InputGrad("Y"));
  }
};

class MixedSumGradOp : public CastingOp {
 public:
  using CastingOp::CastingOp;
  void InferShape(InferShapeContext* ctx) const override {
    if (ctx->HasOutput(GradVarName("X")))
      ctx->SetOutputDim(GradVarName("X"), ctx->GetInputDim(GradVarName("Out")));
    if (ctx->HasOutput(GradVarName("Y")))
      ctx->SetOutputDim(GradVarName("Y"), ctx->GetInputDim(GradVarName("Out")));
  }
};

template <typename T>
class MixedSumGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* out_grad = ctx.Input<Tensor>(GradVarName("Out"));
    auto* x_grad = ctx.Output<Tensor>(GradVarName("X"));
    auto* y_grad = ctx.Output<Tensor>(GradVarName("Y"));
    if (x_grad != nullptr) framework::TensorCopy(*out_grad, ctx.GetPlace(), x_grad);
    if (y_grad != nullptr) framework::TensorCopy(*out_grad, ctx.GetPlace(), y_grad);
  }
};

}  // namespace operators
}  // namespace paddle

using Complex64 = paddle::platform::complex<float>;
using Complex128 = paddle::platform::complex<double>;

REGISTER_OPERATOR(mixed_sum, ops::MixedSumOp, ops::MixedSumMaker,
                  ops::MixedSumGradMaker<paddle::framework::OpDesc>,
                  ops::MixedSumGradMaker<paddle::imperative::OpBase>);
REGISTER_OPERATOR(mixed_sum_grad, ops::MixedSumGradOp);
REGISTER_OP_CPU_KERNEL(mixed_sum, ops::MixedSumKernel<float>, ops::MixedSumKernel<double>,
                       ops::MixedSumKernel<Complex64>, ops::MixedSumKernel<Complex128>);
REGISTER_OP_CPU_KERNEL(mixed_sum_grad, ops::MixedSumGradKernel<float>,
                       ops::MixedSumGradKernel<double>, ops::MixedSumGradKernel<Complex64>,
                       ops::MixedSumGradKernel<Complex128>);
