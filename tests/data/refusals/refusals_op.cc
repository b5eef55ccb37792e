// Operators that cannot be ported or verified, each for one reason, and one that can.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::ExecutionContext;
using framework::Tensor;

class PlainOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->ShareDim("X", "Out"); }
};

class LevelsOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->ShareDim("X", "Out");
    if (!ctx->IsRuntime()) ctx->SetOutputDim("Out", {-1, ctx->GetLoDLevel("X")});
  }
};

class BuildTimeOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->ShareDim("X", "Out");
    ctx->SetLoDLevel("Out", 1);
  }
};

class ChoosyOp : public PlainOp {
 public:
  using PlainOp::PlainOp;
  framework::OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override {
    if (ctx.Input<Tensor>("X")->numel() > 4) return {framework::proto::VarType::FP64, ctx.GetPlace()};
    return {framework::proto::VarType::FP32, ctx.GetPlace()};
  }
};

class Maker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<std::string>("slot", "").SetDefault("X");
  }
};

void Write(Tensor* out, float value) {
  std::fill_n(out->mutable_data<float>(platform::CPUPlace()), out->numel(), value);
}

struct Holder {
  explicit Holder(const ExecutionContext& ctx) : held(&ctx) {}
  const ExecutionContext* held;
};

int calls = 0;
float DefinedNowhere();

struct Fine : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { Write(ctx.Output<Tensor>("Out"), 1); }
};
struct Stores : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { Write(Holder(ctx).held->Output<Tensor>("Out"), 1); }
};
struct Computes : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Write(ctx.Output<Tensor>("Out"), ctx.Input<Tensor>(ctx.Attr<std::string>("slot"))->numel());
  }
};
struct Dispatches : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Write(ctx.Output<Tensor>("Out"), ctx.InputVar("X")->IsType<std::string>());
  }
};
struct Counts : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { Write(ctx.Output<Tensor>("Out"), ++calls); }
};
struct CallsOut : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { Write(ctx.Output<Tensor>("Out"), DefinedNowhere()); }
};
struct NumbersLayout : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Write(ctx.Output<Tensor>("Out"), static_cast<int>(ctx.Input<Tensor>("X")->layout()));
  }
};
// In phi a DataType does not turn into a number by itself.
struct AddsType : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Write(ctx.Output<Tensor>("Out"), ctx.Input<Tensor>("X")->type() + 1);
  }
};
struct TwoTypes : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* out = ctx.Output<Tensor>("Out");
    if (out->numel() % 2 == 0) return Write(out, 1);
    std::fill_n(out->mutable_data<int>(ctx.GetPlace()), out->numel(), 1);
  }
};
struct Throws : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    PADDLE_THROW(platform::errors::Unimplemented("Only on a GPU."));
  }
};
struct Crashes : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { if (ctx.Input<Tensor>("X")) abort(); }
};
struct TossesCoin : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { Write(ctx.Output<Tensor>("Out"), std::random_device()() % 2); }
};
struct OnlyNaN : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override { Write(ctx.Output<Tensor>("Out"), NAN); }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

#define REGISTER(name, Op, Kernel)                \
  REGISTER_OPERATOR(name, ops::Op, ops::Maker);   \
  REGISTER_OP_CPU_KERNEL(name, ops::Kernel)

REGISTER(fine, PlainOp, Fine);
REGISTER(sets_levels, LevelsOp, Fine);
REGISTER(never_runs, BuildTimeOp, Fine);
REGISTER(choosy, ChoosyOp, Fine);
REGISTER(stores, PlainOp, Stores);
REGISTER(computes, PlainOp, Computes);
REGISTER(dispatches, PlainOp, Dispatches);
REGISTER(counts, PlainOp, Counts);
REGISTER(calls_out, PlainOp, CallsOut);
REGISTER(numbers_layout, PlainOp, NumbersLayout);
REGISTER(adds_type, PlainOp, AddsType);
REGISTER(two_types, PlainOp, TwoTypes);
REGISTER(throws, PlainOp, Throws);
REGISTER(crashes, PlainOp, Crashes);
REGISTER(only_nan, PlainOp, OnlyNaN);
REGISTER(tosses_coin, PlainOp, TossesCoin);
REGISTER_OPERATOR(kernelless, ops::PlainOp, ops::Maker);
