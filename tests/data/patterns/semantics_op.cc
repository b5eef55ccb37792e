// Where a plain renaming would change the meaning, and inputs that are hard to guess.
#include "paddle/fluid/framework/generator.h"
#include "paddle/fluid/operators/math/math_function.h"
#include "same_shape.h"

namespace paddle {
namespace operators {

using Tensor = framework::Tensor;

// Assigning a Tensor must not carry the LoD.
class ForgetLoDKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    *ctx.Output<Tensor>("Out") = *ctx.Input<Tensor>("X");
  }
};

// fluid's type numbers, its default DDim, and names that the port wants too.
template <typename T, typename Wide = double>
class DescribeKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& context) const override {
    auto* x = context.Input<Tensor>("X");
    auto* result = context.Output<Tensor>("Out");
    framework::DDim fresh;
    const Wide dev_ctx = static_cast<int>(x->type()) + fresh.size();
    const bool out = static_cast<framework::proto::VarType::Type>(5) == x->type();
    result->mutable_data<T>({1, 2}, context.GetPlace());
    math::SetConstant<platform::CPUDeviceContext, T>()(
        context.device_context<platform::CPUDeviceContext>(), result, out ? dev_ctx : -dev_ctx);
#ifdef PADDLE_WITH_MKLDNN
    result->set_layout(framework::DataLayout::kMKLDNN);
#endif
  }
};

// Writes every other element only.
class SparseWriteKernel : public framework::OpKernel<double> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    double* out = ctx.Output<Tensor>("Out")->mutable_data<double>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); i += 2) out[i] = x->data<double>()[i];
  }
};

class NoiseOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_GT(ctx->Attrs().Get<int>("count"), 0, "%s needs a count", Type());
    ctx->SetOutputDim("Out", {ctx->Attrs().Get<int>("count")});
  }
  framework::OpKernelType GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(framework::proto::VarType::Type(ctx.Attr<int>("dtype")), ctx.GetPlace());
  }
};

class NoiseMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddOutput("Out", "");
    AddAttr<int>("count", "");
    AddAttr<int>("dtype", "").SetDefault(framework::proto::VarType::FP32);
  }
};

template <typename T>
class NoiseKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* out = ctx.OutputVar("Out")->GetMutable<framework::LoDTensor>();
    auto engine = framework::GetCPURandomEngine(0);
    T* values = out->mutable_data<T>(platform::CPUPlace());
    for (int64_t i = 0; i < out->numel(); ++i) {
      const uint64_t drawn = (*engine)();
      values[i] = drawn % 1000;
    }
  }
};

// Wants [N, 7, 3] probabilities, N indices below 7, and a mode that has no default.
class PickyOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("X");
    PADDLE_ENFORCE_EQ(dims.size(), 3, platform::errors::InvalidArgument("Bad rank."));
    PADDLE_ENFORCE_EQ(dims[1], 7, platform::errors::InvalidArgument("Bad height."));
    PADDLE_ENFORCE_EQ(dims[2], 3, platform::errors::InvalidArgument("Bad width."));
    PADDLE_ENFORCE_EQ(ctx->GetInputDim("Index"), framework::make_ddim({dims[0]}),
                      platform::errors::InvalidArgument("Bad count in %s.", ctx->Inputs("Index").front()));
    ctx->SetOutputDim("Out", {dims[0]});
  }
  framework::OpKernelType GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(ctx.Input<Tensor>("X")->type(), ctx.GetPlace());
  }
};

class PickyMaker : public UnaryMaker {
  void AddMore() override {
    AddInput("Index", "");
    AddAttr<std::string>("mode", "").InEnum({"first", "last"});
  }
};

class PickyKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const int64_t* index = ctx.Input<Tensor>("Index")->data<int64_t>();
    for (int64_t i = 0; i < x->numel(); ++i) {
      PADDLE_ENFORCE_GE(x->data<float>()[i], 0.25f, platform::errors::OutOfRange("Too low."));
      PADDLE_ENFORCE_LE(x->data<float>()[i], 0.5f, platform::errors::OutOfRange("Too high."));
    }
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    const auto column = [&] { return ctx.Attr<std::string>("mode") == "first" ? 0 : 2; };
    // The index is not checked, so some cases read out of bounds.
    for (int64_t n = 0; n < x->dims()[0]; ++n) out[n] = x->data<float>()[(n * 7 + index[n]) * 3 + column()];
  }
};

// A GetValue of its own, which is not the framework's, beside the framework's.
template <typename T>
T GetValue(const Tensor* x) {
  return x->data<T>()[x->numel() - 1];
}

template <typename T>
class ReadFirstsKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const T first = framework::GetValue<T>(x);
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = first - 2 * GetValue<T>(x);
  }
};

// Lists, whose gradients may be asked for one by one.
class NegateEachOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    OP_INOUT_CHECK(ctx->HasInputs("X"), "Input", "X", "negate_each");
    ctx->SetOutputsDim("Out", ctx->GetInputsDim("X"));
    for (size_t i = 0; i < ctx->Inputs("X").size(); ++i) ctx->ShareLoD("X", "Out", i, i);
  }
};

class NegateEachGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputsDim(framework::GradVarName("X"), ctx->GetInputsDim("X"));
  }
};

class NegateEachMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "").AsDuplicable();
    AddOutput("Out", "").AsDuplicable();
  }
};

void NegateAll(const std::vector<const Tensor*>& from, const std::vector<Tensor*>& to, const platform::Place& place) {
  for (size_t i = 0; i < to.size(); ++i) {
    if (to[i] == nullptr) continue;
    float* values = to[i]->mutable_data<float>(place);
    for (int64_t j = 0; j < from[i]->numel(); ++j) values[j] = -from[i]->data<float>()[j];
  }
}

class NegateEachKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    NegateAll(ctx.MultiInput<Tensor>("X"), ctx.MultiOutput<Tensor>("Out"), ctx.GetPlace());
  }
};

class NegateEachGradKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto gradients = ctx.MultiOutput<Tensor>(framework::GradVarName("X"));
    NegateAll(ctx.MultiInput<Tensor>(framework::GradVarName("Out")), gradients, ctx.GetPlace());
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OPERATOR(forget_lod, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(forget_lod, ops::ForgetLoDKernel);
REGISTER_OPERATOR(describe, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(describe, ops::DescribeKernel<float>, ops::DescribeKernel<int>,
                       ops::DescribeKernel<int32_t>);
REGISTER_OPERATOR(sparse_write, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(sparse_write, ops::SparseWriteKernel);
REGISTER_OPERATOR(read_firsts, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(read_firsts, ops::ReadFirstsKernel<float>);
REGISTER_OPERATOR(noise, ops::NoiseOp, ops::NoiseMaker);
REGISTER_OP_CPU_KERNEL(noise, ops::NoiseKernel<float>, ops::NoiseKernel<int64_t>);
REGISTER_OPERATOR(picky, ops::PickyOp, ops::PickyMaker);
REGISTER_OP_CPU_KERNEL(picky, ops::PickyKernel);
REGISTER_OPERATOR(negate_each, ops::NegateEachOp, ops::NegateEachMaker,
                  paddle::framework::DefaultGradOpMaker<paddle::framework::OpDesc, false>);
REGISTER_OP_CPU_KERNEL(negate_each, ops::NegateEachKernel);
REGISTER_OPERATOR(negate_each_grad, ops::NegateEachGradOp);
REGISTER_OP_CPU_KERNEL(negate_each_grad, ops::NegateEachGradKernel);
