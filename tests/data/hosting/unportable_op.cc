// Operators that cannot be ported, since their kernels work in a scope.
#include <cmath>
#include <random>

#include "common.h"
#include "paddle/fluid/framework/generator.h"

namespace {

float* Scratch(const ExecutionContext& ctx, int64_t size) {
  LOG_IF_EVERY_N(INFO, FLAGS_v >= 3, 10) << "Scratch for " << size;
  CHECK_STRNE(ctx.Type().c_str(), "");
  return ctx.scope().NewScope().Var("scratch")->GetMutable<fw::LoDTensor>()->mutable_data<float>({size}, ctx.GetPlace());
}

// bend: Out = gain * X / (1 + |X|).
struct BendKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    PADDLE_ENFORCE_GE(ctx.Attr<float>("gain"), -100, paddle::platform::errors::OutOfRange("The gain is too low."));
    float* divisors = Scratch(ctx, x->numel());
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) {
      divisors[i] = 1 + std::abs(x->data<float>()[i]);
      out[i] = ctx.Attr<float>("gain") * x->data<float>()[i] / divisors[i];
    }
  }
};

struct BendGradKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const float* above = ctx.Input<Tensor>(GradVarName("Out"))->data<float>();
    float* divisors = Scratch(ctx, x->numel());
    float* below = ctx.Output<Tensor>(GradVarName("X"))->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) {
      divisors[i] = 1 + std::abs(x->data<float>()[i]);
      below[i] = ctx.Attr<float>("gain") * above[i] / (divisors[i] * divisors[i]);
    }
  }
};

// Its gradient may also update an input, as that of a normalisation does.
struct TrackingGradMaker : PassOnGradMaker {
  using PassOnGradMaker::PassOnGradMaker;
  void Apply(fw::OpDesc* op) const override {
    PassOnGradMaker::Apply(op);
    op->SetOutput("Statistics", Input("X"));
    op->SetInput("X", Output("Out"));
  }
};

// draw: one random digit for each element, with a default that is computed.
struct DrawMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<int>("base", "").SetDefault(static_cast<int>(std::string("0123456789").size())).GreaterThan(0);
    AddComment("");
  }
};

struct DrawKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const int64_t size = ctx.Input<Tensor>("X")->numel();
    Scratch(ctx, size);
    int64_t* out = ctx.Output<Tensor>("Out")->mutable_data<int64_t>(ctx.GetPlace());
    for (int64_t i = 0; i < size; ++i) out[i] = (*fw::GetCPURandomEngine(0))() % ctx.Attr<int>("base");
  }
};

// count: the number of elements, in a type that depends on it.
struct CountOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", {1}); }
};

struct CountKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const int64_t size = ctx.Input<Tensor>("X")->numel();
    Scratch(ctx, size);
    if (size < 3) {
      *ctx.Output<Tensor>("Out")->mutable_data<int>(ctx.GetPlace()) = size;
    } else {
      *ctx.Output<Tensor>("Out")->mutable_data<int64_t>(ctx.GetPlace()) = size;
    }
  }
};

}  // namespace

REGISTER_OPERATOR(bend, LikeXOp, GainMaker, PassOnGradMaker);
REGISTER_OPERATOR(bend_grad, LikeXGradOp);
REGISTER_OP_CPU_KERNEL(bend, BendKernel);
REGISTER_OP_CPU_KERNEL(bend_grad, BendGradKernel);
REGISTER_OPERATOR(tracked, LikeXOp, GainMaker, TrackingGradMaker);
REGISTER_OPERATOR(tracked_grad, LikeXGradOp);
REGISTER_OP_CPU_KERNEL(tracked, BendKernel);
REGISTER_OP_CPU_KERNEL(tracked_grad, BendGradKernel);
REGISTER_OP_WITHOUT_GRADIENT(draw, LikeXOp, DrawMaker);
REGISTER_OP_CPU_KERNEL(draw, DrawKernel);
REGISTER_OP_WITHOUT_GRADIENT(count, CountOp, GainMaker);
REGISTER_OP_CPU_KERNEL(count, CountKernel);
