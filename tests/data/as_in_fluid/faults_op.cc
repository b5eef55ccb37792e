// An original whose faults do no harm in fluid's memory, and give other results in Paddle's.
#include <cmath>
#include <cstdlib>

#include "common.h"

namespace paddle {
namespace operators {

class SloppyMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<bool>("reads_before_nothing", "").SetDefault(false);
    AddAttr<bool>("tests_fresh_memory", "").SetDefault(false);
    AddAttr<bool>("checks_fresh_memory", "").SetDefault(false);
    AddAttr<bool>("tests_alignment", "").SetDefault(false);
    AddAttr<bool>("tests_subnormal", "").SetDefault(false);
    AddAttr<bool>("writes_before_scratch", "").SetDefault(false);
    AddComment("");
  }
};

class SloppyKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    Tensor nothing, scratch;
    volatile float* none = nothing.mutable_data<float>({0}, ctx.GetPlace());
    volatile float* fresh = scratch.mutable_data<float>({4}, ctx.GetPlace());
    // The predictor flushes it, though no input is tiny.
    volatile float subnormal = 1e-40f;
    const float shift = (ctx.Attr<bool>("tests_subnormal") && subnormal > 0) ||
                        (ctx.Attr<bool>("tests_fresh_memory") && fresh[0] != 0) ||
                        (ctx.Attr<bool>("tests_alignment") && reinterpret_cast<uintptr_t>(fresh) % 32 != 0);
    PADDLE_ENFORCE_EQ(ctx.Attr<bool>("checks_fresh_memory") && fresh[1] != 0, false,
                      platform::errors::InvalidArgument("The scratch is in use."));
    fresh[ctx.Attr<bool>("writes_before_scratch") ? -2 : 0] = -1.1f;
    for (int64_t i = 0; i < x->numel(); ++i)
      out[i] = ctx.Attr<bool>("reads_before_nothing") ? none[-2] : x->data<float>()[i] + shift;
  }
};

class SloppyGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    ctx->SetOutputDim(GradVarName("X"), ctx->GetInputDim(GradVarName("Out")));
  }
};

template <typename T>
class SloppyGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;

 protected:
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("sloppy_grad");
    op->SetInput("Out", this->Output("Out"));
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), this->InputGrad("X"));
  }
};

// It gets the faults of its operator through Out, and also has a type that its operator lacks.
template <typename T>
class SloppyGradKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* given = ctx.Input<Tensor>(GradVarName("Out"));
    auto* out = ctx.Input<Tensor>("Out");
    PADDLE_ENFORCE_EQ(out->numel(), given->numel(), platform::errors::InvalidArgument("Out is unlike its gradient."));
    std::transform(given->data<T>(), given->data<T>() + given->numel(), out->data<T>(),
                   ctx.Output<Tensor>(GradVarName("X"))->mutable_data<T>(ctx.GetPlace()), std::multiplies<T>());
  }
};

// It stands for a call of BLAS, which rounds otherwise in Paddle. The checker sets that variable there alone.
class RoundedKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    const bool rounds_up = ctx.Attr<bool>("calls_blas") && std::getenv("FLAGS_use_system_allocator") != nullptr;
    for (int64_t i = 0; i < x->numel(); ++i) {
      const float value = x->data<float>()[i];
      out[i] = rounds_up && std::abs(value) < 1e30f ? std::nextafter(value, 1e30f) : value;
    }
  }
};

class RoundedMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<bool>("calls_blas", "").SetDefault(false);
    AddComment("");
  }
};

template <typename T>
class RoundedGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;

 protected:
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("rounded_grad");
    op->SetInput("X", this->Input("X"));
    op->SetInput("Out", this->Output("Out"));
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), this->InputGrad("X"));
  }
};

// Like the gradient of a maximum, it passes where the input equals the result.
class RoundedGradKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* out = ctx.Input<Tensor>("Out");
    auto* given = ctx.Input<Tensor>(GradVarName("Out"));
    float* result = ctx.Output<Tensor>(GradVarName("X"))->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < given->numel(); ++i)
      result[i] = x->data<float>()[i] == out->data<float>()[i] ? given->data<float>()[i] : 0;
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(sloppy, ops::OutLikeXOp, ops::SloppyMaker, ops::SloppyGradMaker<paddle::framework::OpDesc>);
REGISTER_OPERATOR(sloppy_grad, ops::SloppyGradOp);
REGISTER_OP_CPU_KERNEL(sloppy, ops::SloppyKernel);
REGISTER_OP_CPU_KERNEL(sloppy_grad, ops::SloppyGradKernel<float>, ops::SloppyGradKernel<double>);
REGISTER_OPERATOR(rounded, ops::OutLikeXOp, ops::RoundedMaker, ops::RoundedGradMaker<paddle::framework::OpDesc>);
REGISTER_OPERATOR(rounded_grad, ops::SloppyGradOp);
REGISTER_OP_CPU_KERNEL(rounded, ops::RoundedKernel);
REGISTER_OP_CPU_KERNEL(rounded_grad, ops::RoundedGradKernel);
