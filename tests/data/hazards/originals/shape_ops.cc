// Operators whose shapes are hard to port.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::LoDTensor;

class TypedByX : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  framework::OpKernelType GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "X"), ctx.GetPlace());
  }
};

// Cuts a matrix into pieces of the given sizes. Only those asked for are made.
class ChopOp : public TypedByX {
 public:
  using TypedByX::TypedByX;
  void InferShape(framework::InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("X");
    const int axis = ctx->Attrs().Get<int>("axis");
    const auto sizes = ctx->Attrs().Get<std::vector<int>>("sizes");
    PADDLE_ENFORCE_EQ(dims.size(), 2, platform::errors::InvalidArgument("X must be a matrix."));
    PADDLE_ENFORCE_EQ(sizes.size(), ctx->Outputs("Out").size(), platform::errors::InvalidArgument("Out needs one of sizes each."));
    std::vector<framework::DDim> pieces;
    int64_t total = 0;
    for (int size : sizes) {
      PADDLE_ENFORCE_GE(size, 0, platform::errors::OutOfRange("sizes must not be negative."));
      pieces.push_back(dims);
      pieces.back()[axis] = size;
      total += size;
    }
    if (dims[axis] >= 0) PADDLE_ENFORCE_EQ(dims[axis], total, platform::errors::InvalidArgument("The pieces must fill X."));
    ctx->SetOutputsDim("Out", pieces);
    for (size_t i = 0; axis != 0 && i < sizes.size(); ++i) {
      if (ctx->Outputs("Out")[i] != framework::kEmptyVarName) ctx->ShareLoD("X", "Out", 0, i);
    }
  }
};

class ChopMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "").AsDuplicable();
    AddAttr<int>("axis", "").SetDefault(0).InEnum({0, 1});
    AddAttr<std::vector<int>>("sizes", "");
  }
};

class ChopKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<LoDTensor>("X");
    auto outs = ctx.MultiOutput<LoDTensor>("Out");
    const auto sizes = ctx.Attr<std::vector<int>>("sizes");
    int64_t start[2] = {0, 0};
    for (size_t i = 0; i < outs.size(); start[ctx.Attr<int>("axis")] += sizes[i++]) {
      if (outs[i] == nullptr) continue;
      float* piece = outs[i]->mutable_data<float>(ctx.GetPlace());
      const int64_t width = outs[i]->dims()[1];
      for (int64_t at = 0; at < outs[i]->numel(); ++at)
        piece[at] = x->data<float>()[(start[0] + at / width) * x->dims()[1] + start[1] + at % width];
    }
  }
};

// Inserts axes of size one, which an attribute or a tensor lists.
static framework::DDim WithAxes(const framework::DDim& dims, const std::vector<int>& axes) {
  auto shape = framework::vectorize(dims);
  for (int axis : axes) {
    const int rank = shape.size();
    PADDLE_ENFORCE_EQ(axis >= -rank - 1 && axis <= rank && rank < 9, true, platform::errors::OutOfRange("Bad axes."));
    shape.insert(shape.begin() + (axis < 0 ? axis + rank + 1 : axis), 1);
  }
  return framework::make_ddim(shape);
}

class AddAxesOp : public TypedByX {
 public:
  using TypedByX::TypedByX;
  void InferShape(framework::InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("X");
    if (!ctx->HasInput("Axes")) {
      ctx->SetOutputDim("Out", WithAxes(dims, ctx->Attrs().Get<std::vector<int>>("axes")));
      return;
    }
    if (ctx->IsRuntime()) return;
    const int64_t rank = dims.size() + std::max<int64_t>(framework::product(ctx->GetInputDim("Axes")), 1);
    PADDLE_ENFORCE_LE(rank, 9, platform::errors::OutOfRange("Axes is too long."));
    ctx->SetOutputDim("Out", framework::make_ddim(std::vector<int64_t>(rank, -1)));
  }
  framework::OpKernelType GetKernelTypeForVar(const std::string& slot, const framework::Tensor& tensor,
                                              const framework::OpKernelType& expected) const override {
    return slot == "Axes" ? expected : framework::OpKernelType(expected.data_type_, tensor.place(), tensor.layout());
  }
};

class AddAxesMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Axes", "").AsDispensable();
    AddOutput("Out", "");
    AddAttr<std::vector<int>>("axes", "").SetDefault({});
  }
};

class AddAxesKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<LoDTensor>("X");
    auto* out = ctx.Output<LoDTensor>("Out");
    if (ctx.HasInput("Axes")) {
      framework::Tensor axes;
      framework::TensorCopySync(*ctx.Input<LoDTensor>("Axes"), platform::CPUPlace(), &axes);
      std::vector<int> values;
      if (axes.type() == framework::proto::VarType::INT32) values.assign(axes.data<int>(), axes.data<int>() + axes.numel());
      else std::for_each(axes.data<int64_t>(), axes.data<int64_t>() + axes.numel(), [&](int64_t axis) { values.push_back(std::max<int64_t>(std::min<int64_t>(axis, 99), -99)); });
      out->Resize(WithAxes(x->dims(), values));
    }
    std::copy_n(x->data<float>(), x->numel(), out->mutable_data<float>(ctx.GetPlace()));
  }
};

// The attribute gives the inferred shape even where the tensor overrides it.
class RepeatRowsOp : public TypedByX {
 public:
  using TypedByX::TypedByX;
  void InferShape(framework::InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("X");
    const int times = ctx->Attrs().Get<int>("times");
    dims[0] = times > 0 && dims[0] >= 0 ? dims[0] * times : -1;
    ctx->SetOutputDim("Out", dims);
  }
};

class RepeatRowsMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Times", "").AsDispensable();
    AddOutput("Out", "");
    AddAttr<int>("times", "").SetDefault(2);
  }
};

class RepeatRowsKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<LoDTensor>("X");
    auto* out = ctx.Output<LoDTensor>("Out");
    const int times = ctx.HasInput("Times") ? ctx.Input<LoDTensor>("Times")->data<int>()[0] : ctx.Attr<int>("times");
    PADDLE_ENFORCE_GT(times, 0, platform::errors::InvalidArgument("times must be positive."));
    auto dims = x->dims();
    dims[0] *= times;
    float* values = out->mutable_data<float>(dims, ctx.GetPlace());
    for (int64_t i = 0; i < out->numel(); ++i) values[i] = x->data<float>()[i % x->numel()];
  }
};

// Spreads SelectedRows over their full height.
class DensifyOp : public TypedByX {
 public:
  using TypedByX::TypedByX;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", ctx->GetInputDim("X")); }
};

class DensifyMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
  }
};

class DensifyKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    const auto& x = ctx.InputVar("X")->Get<framework::SelectedRows>();
    auto* out = ctx.Output<LoDTensor>("Out");
    float* values = out->mutable_data<float>(ctx.GetPlace());
    std::fill_n(values, out->numel(), 0.f);
    for (int64_t i = 0; i < x.value().numel(); ++i) {
      const int64_t width = x.value().numel() / x.rows().size();
      values[x.rows()[i / width] * width + i % width] += x.value().data<float>()[i];
    }
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(chop, ops::ChopOp, ops::ChopMaker);
REGISTER_OP_CPU_KERNEL(chop, ops::ChopKernel);
REGISTER_OPERATOR(add_axes, ops::AddAxesOp, ops::AddAxesMaker);
REGISTER_OP_CPU_KERNEL(add_axes, ops::AddAxesKernel);
REGISTER_OPERATOR(repeat_rows, ops::RepeatRowsOp, ops::RepeatRowsMaker);
REGISTER_OP_CPU_KERNEL(repeat_rows, ops::RepeatRowsKernel);
REGISTER_OPERATOR(densify, ops::DensifyOp, ops::DensifyMaker);
REGISTER_OP_CPU_KERNEL(densify, ops::DensifyKernel);
