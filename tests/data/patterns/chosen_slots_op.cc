// InferShapes that pick their slots by name, and a helper for operators with and
// without an attribute.
#include "paddle/fluid/framework/op_registry.h"

namespace fw = paddle::framework;
using fw::LoDTensor;

fw::DDim DimsOf(const fw::InferShapeContext& ctx, std::string slot) { return ctx.GetInputDim(slot); }

struct LongerOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    for (const std::string& slot : std::vector<std::string>({"X", "Y"})) {
      OP_INOUT_CHECK(ctx->HasInput(slot), "Input", slot, "longer");
    }
    const std::string longer = fw::product(DimsOf(*ctx, "X")) > fw::product(DimsOf(*ctx, "Y")) ? "X" : "Y";
    ctx->SetOutputDim("Out", ctx->GetInputDim(longer));
    ctx->ShareLoD(longer, "Out");
  }
};

struct LongerMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
    AddComment("Has the shape of its longer input.");
  }
};

struct LongerByMaker : LongerMaker {
  void Make() override {
    LongerMaker::Make();
    AddAttr<int>("step", "").SetDefault(2);
  }
};

struct LongerGradOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    auto shape_like = [&ctx](const std::string& slot) {
      auto gradient = fw::GradVarName(slot);
      if (ctx->HasOutput(gradient)) ctx->SetOutputDim(gradient, ctx->GetInputDim(slot));
    };
    shape_like("X");
    shape_like("Y");
  }
};

template <typename T>
struct LongerGradMaker : fw::SingleGradOpMaker<T> {
  using fw::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(fw::GradOpPtr<T> op) const override {
    op->SetType("longer_grad");
    op->SetInput("X", this->Input("X"));
    op->SetInput("Y", this->Input("Y"));
    op->SetOutput(fw::GradVarName("X"), this->InputGrad("X"));
    op->SetOutput(fw::GradVarName("Y"), this->InputGrad("Y"));
  }
};

template <typename T>
void Count(const fw::ExecutionContext& ctx, LoDTensor* out) {
  const int step = ctx.HasAttr("step") ? ctx.Attr<int>("step") : -3;
  T* values = out->mutable_data<T>(ctx.GetPlace());
  for (int64_t i = 0; i < out->numel(); ++i) values[i] = static_cast<T>(i) * step;
}

template <typename T>
struct LongerKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override { Count<T>(ctx, ctx.Output<LoDTensor>("Out")); }
};

template <typename T>
struct LongerGradKernel : fw::OpKernel<T> {
  void Compute(const fw::ExecutionContext& ctx) const override {
    for (LoDTensor* out : {ctx.Output<LoDTensor>(fw::GradVarName("X")), ctx.Output<LoDTensor>(fw::GradVarName("Y"))}) {
      if (out != nullptr) std::fill_n(out->template mutable_data<T>(ctx.GetPlace()), out->numel(), T(0));
    }
  }
};

REGISTER_OPERATOR(longer, LongerOp, LongerMaker, LongerGradMaker<fw::OpDesc>);
REGISTER_OPERATOR(longer_by, LongerOp, LongerByMaker);
REGISTER_OPERATOR(longer_grad, LongerGradOp);
REGISTER_OP_CPU_KERNEL(longer, LongerKernel<float>);
REGISTER_OP_CPU_KERNEL(longer_by, LongerKernel<float>);
REGISTER_OP_CPU_KERNEL(longer_grad, LongerGradKernel<float>);
