// Operators that port, and whose gradients or signatures are unusual.
#include "common.h"

namespace {

// cube: Out = gain * X^3, with a second gradient and no third.
struct CubeKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) {
      const float value = x->data<float>()[i];
      out[i] = ctx.Attr<float>("gain") * value * value * value;
    }
  }
};

struct CubeGradKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const float* above = ctx.Input<Tensor>(GradVarName("Out"))->data<float>();
    float* below = ctx.Output<Tensor>(GradVarName("X"))->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i)
      below[i] = 3 * ctx.Attr<float>("gain") * x->data<float>()[i] * x->data<float>()[i] * above[i];
  }
};

struct CubeGradGradMaker : fw::SingleGradOpMaker<fw::OpDesc> {
  using SingleGradOpMaker::SingleGradOpMaker;
  void Apply(fw::OpDesc* op) const override {
    op->SetType("cube_grad_grad");
    op->SetInput("X", Input("X"));
    op->SetInput("DOut", Input(GradVarName("Out")));
    op->SetInput("DDX", OutputGrad(GradVarName("X")));
    op->SetOutput("DX", InputGrad("X"));
    op->SetOutput("DDOut", InputGrad(GradVarName("Out")));
    op->SetAttrMap(Attrs());
  }
};

struct CubeGradGradOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    if (ctx->HasOutput("DX")) ctx->SetOutputDim("DX", ctx->GetInputDim("X"));
    if (ctx->HasOutput("DDOut")) ctx->SetOutputDim("DDOut", ctx->GetInputDim("X"));
  }
};

struct CubeGradGradKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const float* values = x->data<float>();
    const float* above = ctx.Input<Tensor>("DOut")->data<float>();
    const float* given = ctx.Input<Tensor>("DDX")->data<float>();
    const float gain = ctx.Attr<float>("gain");
    if (auto* dx = ctx.Output<Tensor>("DX")) {
      float* out = dx->mutable_data<float>(ctx.GetPlace());
      for (int64_t i = 0; i < x->numel(); ++i) out[i] = 6 * gain * values[i] * above[i] * given[i];
    }
    if (auto* ddout = ctx.Output<Tensor>("DDOut")) {
      float* out = ddout->mutable_data<float>(ctx.GetPlace());
      for (int64_t i = 0; i < x->numel(); ++i) out[i] = 3 * gain * values[i] * values[i] * given[i];
    }
  }
};

// amplify: Out = gain * X. It is its own gradient.
struct AmplifyKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = ctx.Attr<float>("gain") * x->data<float>()[i];
  }
};

struct AmplifyGradMaker : fw::SingleGradOpMaker<fw::OpDesc> {
  using SingleGradOpMaker::SingleGradOpMaker;
  void Apply(fw::OpDesc* op) const override {
    op->SetType("amplify");
    op->SetInput("X", OutputGrad("Out"));
    op->SetOutput("Out", InputGrad("X"));
    op->SetAttr("gain", GetAttr("gain"));
  }
};

// squared: Out = X * X. Its gradient is made of one operator of this folder and one of Paddle's,
// which both write X's.
struct SquaredKernel : fw::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<float>()[i] * x->data<float>()[i];
  }
};

struct SquaredGradMaker : fw::GradOpDescMakerBase {
  using GradOpDescMakerBase::GradOpDescMakerBase;
  std::vector<std::unique_ptr<fw::OpDesc>> operator()() const override {
    std::vector<std::unique_ptr<fw::OpDesc>> ops;
    const std::vector<std::string> half = {Output("Out")[0] + "@HALF"};
    ops.emplace_back(new fw::OpDesc("elementwise_mul", {{"X", OutputGrad("Out")}, {"Y", Input("X")}}, {{"Out", half}}, {}));
    ops.emplace_back(new fw::OpDesc("amplify", {{"X", half}}, {{"Out", InputGrad("X")}}, {}));
    ops.emplace_back(new fw::OpDesc("scale", {{"X", half}}, {{"Out", InputGrad("X")}}, {{"scale", 1.0f}}));
    return ops;
  }
};

// multiples: entry i of Out is factors[i] * X, or zeros unless is_on[i].
struct MultiplesOp : fw::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(fw::InferShapeContext* ctx) const override {
    ctx->SetOutputsDim("Out", std::vector<fw::DDim>(ctx->Outputs("Out").size(), ctx->GetInputDim("X")));
  }
};

struct MultiplesMaker : fw::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "").AsDuplicable();
    AddOutput("Count", "").AsDispensable();
    AddAttr<std::vector<double>>("factors", "").SetDefault({});
    AddAttr<std::vector<bool>>("is_on", "").SetDefault({});
    AddComment("");
  }
};

double Factor(const std::vector<double>& factors, const std::vector<bool>& is_on, size_t entry) {
  return entry < is_on.size() && !is_on[entry] ? 0 : entry < factors.size() ? factors[entry] : 1;
}

struct MultiplesKernel : fw::OpKernel<double> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto outs = ctx.MultiOutput<Tensor>("Out");
    for (size_t entry = 0; entry < outs.size(); ++entry) {
      const double factor = Factor(ctx.Attr<std::vector<double>>("factors"), ctx.Attr<std::vector<bool>>("is_on"), entry);
      double* out = outs[entry]->mutable_data<double>(ctx.GetPlace());
      for (int64_t i = 0; i < x->numel(); ++i) out[i] = factor * x->data<double>()[i];
    }
    if (auto* count = ctx.Output<Tensor>("Count")) *count->mutable_data<int>({1}, ctx.GetPlace()) = outs.size();
  }
};

struct MultiplesGradKernel : fw::OpKernel<double> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto above = ctx.MultiInput<Tensor>(GradVarName("Out"));
    double* below = ctx.Output<Tensor>(GradVarName("X"))->mutable_data<double>(ctx.GetPlace());
    std::fill_n(below, x->numel(), 0);
    for (size_t entry = 0; entry < above.size(); ++entry) {
      const double factor = Factor(ctx.Attr<std::vector<double>>("factors"), ctx.Attr<std::vector<bool>>("is_on"), entry);
      for (int64_t i = 0; i < x->numel(); ++i) below[i] += factor * above[entry]->data<double>()[i];
    }
  }
};

}  // namespace

REGISTER_OPERATOR(cube, LikeXOp, GainMaker, PassOnGradMaker);
REGISTER_OPERATOR(cube_grad, LikeXGradOp, CubeGradGradMaker);
REGISTER_OPERATOR(cube_grad_grad, CubeGradGradOp);
REGISTER_OP_CPU_KERNEL(cube, CubeKernel);
REGISTER_OP_CPU_KERNEL(cube_grad, CubeGradKernel);
REGISTER_OP_CPU_KERNEL(cube_grad_grad, CubeGradGradKernel);
REGISTER_OPERATOR(amplify, LikeXOp, GainMaker, AmplifyGradMaker);
REGISTER_OP_CPU_KERNEL(amplify, AmplifyKernel);
REGISTER_OPERATOR(squared, LikeXOp, GainMaker, SquaredGradMaker);
REGISTER_OP_CPU_KERNEL(squared, SquaredKernel);
REGISTER_OPERATOR(multiples, MultiplesOp, MultiplesMaker, PassOnGradMaker);
REGISTER_OPERATOR(multiples_grad, LikeXGradOp);
REGISTER_OP_CPU_KERNEL(multiples, MultiplesKernel);
REGISTER_OP_CPU_KERNEL(multiples_grad, MultiplesGradKernel);
