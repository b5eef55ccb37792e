// Operators whose work is in helpers. A test turns each `3 /*name*/` of the port into a fault.
#include "maze_op.h"

#include <set>

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::Tensor;

class LikeXOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", ctx->GetInputDim("X")); }
};

class MazeMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<std::string>("mode", "").SetDefault("plain");
    AddAttr<int>("level", "").SetDefault(0);
    AddAttr<float>("gain", "").SetDefault(1);
    AddAttr<std::vector<int>>("window", "").SetDefault({});
  }
};

float* CopyOfX(const framework::ExecutionContext& ctx) {
  auto* x = ctx.Input<Tensor>("X");
  float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
  std::copy_n(x->data<float>(), x->numel(), out);
  return out;
}

class MazeKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = CopyOfX(ctx);
    const int64_t n = x->numel();
    if (n == 0) return;
    const float gain = ctx.Attr<float>("gain");
    const int level = ctx.Attr<int>("level");
    // Each of these looks at the first element alone, so that huge cases stay quick.
    std::transform(out, out + 1, out, Notch());
    std::transform(out, out + 1, out, [](float value) {
      if (value * 4 < -3000 && value > -800)
        return value * 3 /*Lambda*/;
      return value;
    });
    *out *= BySizes(framework::vectorize(x->dims()), n);
    *out *= ByMode(ctx.Attr<std::string>("mode"));
    *out *= ByNumbers(level, gain, ctx.Attr<std::vector<int>>("window"));
    *out *= InAnotherFile(level);
  }
};

// The two share a helper, and each can reach only a half of it.
class SumKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    Scan(Direction::kSum, ctx.Input<Tensor>("X")->numel(), CopyOfX(ctx));
  }
};

class DifferenceKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    float* out = CopyOfX(ctx);
    Scan(Direction::kDifference, ctx.Input<Tensor>("X")->numel(), out);
    if (Opens(ctx.Attr<std::string>("mode")))
      *out *= kRareFactor;
  }
};

static std::set<std::string> doubling = {"twice"};

// One kernel for two operators. The last arm is for no case of `once` either, but its name alone does not say so.
class NamedKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    float* out = CopyOfX(ctx);
    if (ctx.Input<Tensor>("X")->numel() == 0) return;
    if (doubling.count(ctx.Type()) > 0) {
      *out *= 2;
    }
    const std::string& type = ctx.Type();
    if (type == "twice") {
      *out += 1;
    }
    if (ctx.Type() == "twice" || Opens(ctx.Attr<std::string>("mode"))) {
      *out -= 4;
    }
  }
};

// All but one line of Compute runs, and nothing of the helper.
class SealedKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    float* out = CopyOfX(ctx);
    if (Opens(ctx.Attr<std::string>("mode"))) BehindTheSeal(ctx.Input<Tensor>("X")->numel(), out);
  }
};

// With `gain` above 1, it reaches just past one of several arrays.
class OverrunKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    float* out = CopyOfX(ctx);
    const int last = ctx.Attr<float>("gain") > 1 ? 4 : 3;
    Overrun<float>(ctx.Attr<int>("level"), last);
    const float result = last == 4 ? 5 /*Stray*/ : 6;
    if (ctx.Input<Tensor>("X")->numel() > 0) *out = result;
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OP_WITHOUT_GRADIENT(maze, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(maze, ops::MazeKernel);
REGISTER_OP_WITHOUT_GRADIENT(running_sum, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(running_sum, ops::SumKernel);
REGISTER_OP_WITHOUT_GRADIENT(difference, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(difference, ops::DifferenceKernel);
REGISTER_OP_WITHOUT_GRADIENT(sealed, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(sealed, ops::SealedKernel);
REGISTER_OP_WITHOUT_GRADIENT(overrun, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(overrun, ops::OverrunKernel);
REGISTER_OP_WITHOUT_GRADIENT(once, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(once, ops::NamedKernel);
REGISTER_OP_WITHOUT_GRADIENT(twice, ops::LikeXOp, ops::MazeMaker);
REGISTER_OP_CPU_KERNEL(twice, ops::NamedKernel);
