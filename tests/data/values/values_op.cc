// Values that come from a tensor if there is one, and else from an attribute.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::Tensor;

template <typename T>
T FirstOf(const Tensor* tensor) {
  const T* data = tensor->data<T>();
  Tensor on_host;
  if (!platform::is_cpu_place(tensor->place())) {
    framework::TensorCopySync(*tensor, platform::CPUPlace(), &on_host);
    data = on_host.data<T>();
  }
  return *data;
}

inline std::vector<int> Weights(const framework::ExecutionContext& ctx) {
  if (ctx.HasInput("WeightsTensor")) {
    auto* given = ctx.Input<Tensor>("WeightsTensor");
    const int* data = given->data<int>();
    return std::vector<int>(data, data + given->numel());
  }
  auto parts = ctx.MultiInput<Tensor>("WeightsList");
  if (!parts.empty()) {
    std::vector<int> weights;
    for (const Tensor* part : parts) weights.push_back(FirstOf<int>(part));
    return weights;
  }
  return ctx.Attr<std::vector<int>>("weights");
}

template <typename T>
class TiltKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* out = ctx.Output<Tensor>("Out");
    auto gain = static_cast<T>(ctx.Attr<float>("gain"));
    if (ctx.HasInput("Gain")) {
      // The tensor wins.
      gain = FirstOf<T>(ctx.Input<Tensor>("Gain"));
    }
    const T lift = ctx.HasInput("Lift") ? *ctx.Input<Tensor>("Lift")->data<T>()
                                        : ctx.Attr<float>("lift");
    int copies = ctx.Attr<int>("copies");
    if (ctx.HasInput("Copies")) {
      copies = ctx.Input<Tensor>("Copies")->data<int>()[0];
      PADDLE_ENFORCE_GT(copies, 0, platform::errors::InvalidArgument("No copies."));
      out->Resize({copies, x->numel()});
    }
    const std::vector<int> weights = Weights(ctx);
    T* result = out->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < out->numel(); ++i) {
      const T weight = weights.empty() ? 1 : weights[i % weights.size()];
      result[i] = gain * weight * x->data<T>()[i % x->numel()] + lift;
    }
  }
};

class TiltOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    const int64_t size = framework::product(ctx->GetInputDim("X"));
    if (ctx->HasInput("Copies")) {
      ctx->SetOutputDim("Out", {-1, size});
    } else {
      const int copies = ctx->Attrs().Get<int>("copies");
      PADDLE_ENFORCE_GT(copies, 0, platform::errors::InvalidArgument("No copies."));
      ctx->SetOutputDim("Out", {copies, size});
    }
  }
  framework::OpKernelType GetExpectedKernelType(
      const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "X"), ctx.GetPlace());
  }
};

class TiltMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "The values.");
    AddInput("Gain", "Replaces gain.").AsDispensable();
    AddInput("Lift", "Replaces lift.").AsDispensable();
    AddInput("Copies", "Replaces copies.").AsDispensable();
    AddInput("WeightsTensor", "Replaces weights.").AsDispensable();
    AddInput("WeightsList", "One for each weight.").AsDuplicable().AsDispensable();
    AddOutput("Out", "Rows of weighted values.");
    AddAttr<float>("gain", "A factor.").SetDefault(2);
    AddAttr<float>("lift", "An offset.").SetDefault(0);
    AddAttr<int>("copies", "The number of rows.").SetDefault(1);
    AddAttr<std::vector<int>>("weights", "Used in turn.").SetDefault({});
    AddComment("Repeats, weights and lifts X.");
  }
};

// Each of these looks like such a choice, and is none.
template <typename T>
class LookalikeKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    T second = ctx.Attr<float>("second");
    if (ctx.HasInput("Second")) {
      auto* given = ctx.Input<Tensor>("Second");
      second = given->data<T>()[given->numel() - 1];
    }
    T checked = ctx.Attr<float>("checked");
    if (ctx.HasInput("Checked")) {
      const T* data = ctx.Input<Tensor>("Checked")->data<T>();
      PADDLE_ENFORCE_GE(data[0], 0, platform::errors::InvalidArgument("Negative."));
      checked = data[0];
    }
    T narrowed = ctx.Attr<float>("narrowed");
    if (ctx.HasInput("Narrowed")) {
      narrowed = static_cast<float>(FirstOf<T>(ctx.Input<Tensor>("Narrowed")));
    }
    T reread = ctx.Attr<float>("reread");
    if (ctx.HasInput("Reread")) reread = FirstOf<T>(ctx.Input<Tensor>("Reread"));
    T sometimes = ctx.Attr<float>("sometimes");
    if (ctx.HasInput("Sometimes")) {
      auto* given = ctx.Input<Tensor>("Sometimes");
      if (given->numel() == 1) sometimes = given->data<T>()[0];
    }
    T* result = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    *result = second + checked + narrowed + reread * ctx.Attr<float>("reread") + sometimes;
  }
};

class LookalikeOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", {1});
  }
};

class LookalikeMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "Gives the type.");
    AddInput("Second", "Its last element counts.").AsDispensable();
    AddInput("Checked", "Must not be negative.").AsDispensable();
    AddInput("Narrowed", "Is rounded to float.").AsDispensable();
    AddInput("Reread", "Is multiplied by the attribute.").AsDispensable();
    AddInput("Sometimes", "Counts if it has one element.").AsDispensable();
    AddOutput("Out", "The sum.");
    AddAttr<float>("second", "").SetDefault(1);
    AddAttr<float>("checked", "").SetDefault(1);
    AddAttr<float>("narrowed", "").SetDefault(1);
    AddAttr<float>("reread", "").SetDefault(1);
    AddAttr<float>("sometimes", "").SetDefault(1);
    AddComment("Adds up its settings.");
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OP_WITHOUT_GRADIENT(tilt, ops::TiltOp, ops::TiltMaker);
REGISTER_OP_CPU_KERNEL(tilt, ops::TiltKernel<float>, ops::TiltKernel<double>);
REGISTER_OP_WITHOUT_GRADIENT(lookalike, ops::LookalikeOp, ops::LookalikeMaker);
REGISTER_OP_CPU_KERNEL(lookalike, ops::LookalikeKernel<float>, ops::LookalikeKernel<double>);
