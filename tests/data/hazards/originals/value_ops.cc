// Operators whose types, gradients and devices are hard to port.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::Tensor;

// Out = X * Y + X.
class BlendOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("X"), ctx->GetInputDim("Y"), platform::errors::InvalidArgument("Shapes differ."));
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

class BlendMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
  }
};

template <typename T>
class BlendKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    const T* x = ctx.Input<Tensor>("X")->data<T>();
    const T* y = ctx.Input<Tensor>("Y")->data<T>();
    auto* out = ctx.Output<Tensor>("Out");
    T* values = out->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < out->numel(); ++i) values[i] = x[i] * y[i] + x[i];
  }
};

template <typename T>
class BlendGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("blend_grad");
    op->SetInput("X", this->Input("X"));
    op->SetInput("Y", this->Input("Y"));
    op->SetInput(framework::GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(framework::GradVarName("X"), this->InputGrad("X"));
    op->SetOutput(framework::GradVarName("Y"), this->InputGrad("Y"));
  }
};

class BlendGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    if (ctx->HasOutput(framework::GradVarName("X"))) ctx->SetOutputDim(framework::GradVarName("X"), ctx->GetInputDim("X"));
    if (ctx->HasOutput(framework::GradVarName("Y"))) ctx->SetOutputDim(framework::GradVarName("Y"), ctx->GetInputDim("X"));
  }
};

class BlendGradKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const float* y = ctx.Input<Tensor>("Y")->data<float>();
    const float* grad = ctx.Input<Tensor>(framework::GradVarName("Out"))->data<float>();
    if (auto* dx = ctx.Output<Tensor>(framework::GradVarName("X"))) {
      float* values = dx->mutable_data<float>(ctx.GetPlace());
      for (int64_t i = 0; i < x->numel(); ++i) values[i] = grad[i] * (y[i] + 1);
    }
    if (auto* dy = ctx.Output<Tensor>(framework::GradVarName("Y"))) {
      float* values = dy->mutable_data<float>(ctx.GetPlace());
      for (int64_t i = 0; i < x->numel(); ++i) values[i] = grad[i] * x->data<float>()[i];
    }
  }
};

DECLARE_INPLACE_OP_INFERER(BlendInplace, {"X", "Out"});

class IsZeroOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", ctx->GetInputDim("X")); }
};

class IsZeroMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
  }
};

class IsZeroKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    bool* out = ctx.Output<Tensor>("Out")->mutable_data<bool>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<float>()[i] == 0;
  }
};

// Scales Param by a counter, which stays on whatever device it is on.
class AdvanceOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("ParamOut", ctx->GetInputDim("Param"));
    ctx->SetOutputDim("Next", {1});
  }
  framework::OpKernelType GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "Param"), ctx.GetPlace());
  }
  framework::OpKernelType GetKernelTypeForVar(const std::string& slot, const Tensor& tensor,
                                              const framework::OpKernelType& expected) const override {
    return slot == "Count" ? expected : framework::OpKernelType(expected.data_type_, tensor.place(), tensor.layout());
  }
};

class AdvanceMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("Param", "");
    AddInput("Count", "");
    AddOutput("ParamOut", "");
    AddOutput("Next", "");
  }
};

class AdvanceKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* param = ctx.Input<Tensor>("Param");
    auto* count = ctx.Input<Tensor>("Count");
    Tensor on_host = *count;
    if (platform::is_gpu_place(count->place())) framework::TensorCopySync(*count, platform::CPUPlace(), &on_host);
    const int64_t steps = on_host.data<int64_t>()[0];
    float* out = ctx.Output<Tensor>("ParamOut")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < param->numel(); ++i) out[i] = param->data<float>()[i] * steps;
    Tensor next;
    *next.mutable_data<int64_t>({1}, platform::CPUPlace()) = steps + 1;
    framework::TensorCopySync(next, count->place(), ctx.Output<Tensor>("Next"));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(blend, ops::BlendOp, ops::BlendMaker, ops::BlendGradMaker<paddle::framework::OpDesc>, ops::BlendInplace);
REGISTER_OP_CPU_KERNEL(blend, ops::BlendKernel<float>, ops::BlendKernel<double>, ops::BlendKernel<paddle::platform::float16>);
REGISTER_OPERATOR(blend_grad, ops::BlendGradOp);
REGISTER_OP_CPU_KERNEL(blend_grad, ops::BlendGradKernel);
REGISTER_OPERATOR(is_zero, ops::IsZeroOp, ops::IsZeroMaker);
REGISTER_OP_CPU_KERNEL(is_zero, ops::IsZeroKernel);
REGISTER_OPERATOR(advance, ops::AdvanceOp, ops::AdvanceMaker);
REGISTER_OP_CPU_KERNEL(advance, ops::AdvanceKernel);
