// Operators whose outputs depend on what they held, and some that only look so.
#include "common.h"

namespace paddle {
namespace operators {

class StepOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("Param");
    PADDLE_ENFORCE_EQ(dims, ctx->GetInputDim("Grad"), platform::errors::InvalidArgument("shapes"));
    ctx->SetOutputDim("ParamOut", dims);
  }
};

class StepMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("Grad", "");
    AddInput("Param", "");
    AddOutput("ParamOut", "");
    AddAttr<bool>("lazy", "").SetDefault(false);
    AddComment("");
  }
};

template <typename T>
struct SkipSmall {
  SkipSmall(const T* p, const T* g, T* out) : p_(p), g_(g), out_(out) {}
  void operator()(size_t i) const {
    if (g_[i] < 1) return;
    out_[i] = p_[i] - g_[i];
  }
  const T* p_;
  const T* g_;
  T* out_;
};

// Writes only where the gradient is large, in a functor.
template <typename T>
class LargeStepKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* param = ctx.Input<Tensor>("Param");
    platform::ForRange<platform::CPUDeviceContext> each(
        ctx.device_context<platform::CPUDeviceContext>(), param->numel());
    each(SkipSmall<T>(param->data<T>(), ctx.Input<Tensor>("Grad")->data<T>(),
                      ctx.Output<Tensor>("ParamOut")->mutable_data<T>(ctx.GetPlace())));
  }
};

// Reads its output first, through Eigen, and never reads Param.
template <typename T>
class EigenStepKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* result = ctx.Output<Tensor>("ParamOut");
    result->mutable_data<T>(ctx.GetPlace());
    auto out = framework::EigenVector<T>::Flatten(*result);
    auto grad = framework::EigenVector<T>::Flatten(*ctx.Input<Tensor>("Grad"));
    out.device(*ctx.device_context<platform::CPUDeviceContext>().eigen_device()) = out - grad;
  }
};

// Must be in place only when it is lazy. Otherwise it must not be.
template <typename T>
class CheckedStepKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* param = ctx.Input<Tensor>("Param");
    auto* result = ctx.Output<Tensor>("ParamOut");
    T* out = result->mutable_data<T>(ctx.GetPlace());
    const int64_t n = param->numel();
    if (ctx.Attr<bool>("lazy")) {
      PADDLE_ENFORCE_EQ(param, result, platform::errors::InvalidArgument("in place"));
      if (n > 0) out[0] = ctx.Input<Tensor>("Grad")->data<T>()[0];
    } else {
      for (int64_t i = 0; i < n; ++i) out[i] = param->data<T>()[n - 1 - i];
    }
  }
};

class MeanStepMaker : public StepMaker {
 public:
  void Make() override {
    StepMaker::Make();
    AddInput("Mean", "").AsDispensable();
    AddOutput("MeanOut", "").AsDispensable();
  }
};

// Compares the address of an optional input.
template <typename T>
class MeanStepKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* grad = ctx.Input<Tensor>("Grad");
    T* out = ctx.Output<Tensor>("ParamOut")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < grad->numel(); ++i) out[i] = grad->data<T>()[i];
    if (!ctx.HasInput("Mean") || !ctx.HasOutput("MeanOut")) return;
    auto& mean = *ctx.Input<Tensor>("Mean");
    auto* mean_out = ctx.Output<Tensor>("MeanOut");
    PADDLE_ENFORCE_EQ(&mean, mean_out, platform::errors::InvalidArgument("in place"));
    for (int64_t i = 0; i < mean.numel(); ++i) mean_out->mutable_data<T>(ctx.GetPlace())[i] += 1;
  }
};

class RowStepOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    ctx->SetOutputDim("ParamOut", ctx->GetInputDim("Param"));
  }
  framework::OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "Param"), ctx.GetPlace());
  }
};

class RowStepMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("Param", "");
    AddInput("Rows", "");
    AddOutput("ParamOut", "");
    AddComment("");
  }
};

// A row that is named twice gets two steps, but only in place.
template <typename T>
class RowStepKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* param = ctx.Input<Tensor>("Param");
    auto* rows = ctx.Input<Tensor>("Rows");
    T* out = ctx.Output<Tensor>("ParamOut")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < rows->numel(); ++i) {
      const int64_t row = rows->data<int64_t>()[i];
      if (row < 0 || row >= param->numel()) continue;
      out[row] = param->data<T>()[row] - 1;
    }
  }
};

// InferShape compares the variables' names and not their sizes, as batch_norm's does.
class RunningMeanOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    PADDLE_ENFORCE_EQ(ctx->Inputs("Param")[0], ctx->Outputs("ParamOut")[0],
                      platform::errors::InvalidArgument("one variable"));
    ctx->SetOutputDim("ParamOut", ctx->GetInputDim("Grad"));
  }
};

template <typename T>
class RunningMeanKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    if (ctx.Attr<bool>("lazy")) return;
    auto* batch = ctx.Input<Tensor>("Grad");
    T* mean = ctx.Output<Tensor>("ParamOut")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < batch->numel(); ++i) mean[i] = (mean[i] + batch->data<T>()[i]) / 2;
  }
};

class MomentumOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim("Param");
    PADDLE_ENFORCE_EQ(dims, ctx->GetInputDim("Velocity"), platform::errors::InvalidArgument("shapes"));
    ctx->SetOutputDim("ParamOut", dims);
    ctx->SetOutputDim("VelocityOut", dims);
  }
};

class MomentumMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("Param", "");
    AddInput("Velocity", "");
    AddOutput("ParamOut", "");
    AddOutput("VelocityOut", "");
    AddComment("");
  }
};

// Nothing but their names tells which output belongs to which input.
template <typename T>
class MomentumKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* result = ctx.Output<Tensor>("ParamOut");
    T* param = result->mutable_data<T>(ctx.GetPlace());
    T* velocity = ctx.Output<Tensor>("VelocityOut")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < result->numel(); ++i) {
      velocity[i] += 1;
      param[i] -= velocity[i];
    }
  }
};

// Adds to whatever Out held, which need not have been X.
template <typename T>
class TallyKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] += x->data<T>()[i];
  }
};

// Writes every element, though each store has a condition. In place, the second
// would see what the first wrote.
template <typename T>
class TwoSidedKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* input = ctx.Input<Tensor>("X");
    const T* x = input->data<T>();
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < input->numel(); ++i) {
      if (x[i] > 0) out[i] = -x[i];
      if (!(x[i] > 0)) out[i] = 3 * x[i];
    }
  }
};

// Reads its output, but only what it has written.
template <typename T>
class PrefixKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* input = ctx.Input<Tensor>("X");
    const T* x = input->data<T>();
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const auto add = [&](int64_t i) { out[i] += x[i] + (i > 0 ? out[i - 1] : 0); };
    std::fill_n(out, input->numel(), 0);
    for (int64_t i = 0; i < input->numel(); ++i) add(i);
  }
};

class GappyOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", {1}); }
};

// Leaves every other element unwritten, in memory that it sizes itself.
template <typename T>
class GappyKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    Tensor wide;
    T* values = wide.mutable_data<T>({2 * x->numel() + 1}, ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) values[2 * i] = x->data<T>()[i];
    ctx.Output<Tensor>("Out")->ShareDataWith(wide);
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OP_WITHOUT_GRADIENT(large_step, ops::StepOp, ops::StepMaker);
REGISTER_OP_CPU_KERNEL(large_step, ops::LargeStepKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(eigen_step, ops::StepOp, ops::StepMaker);
REGISTER_OP_CPU_KERNEL(eigen_step, ops::EigenStepKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(checked_step, ops::StepOp, ops::StepMaker);
REGISTER_OP_CPU_KERNEL(checked_step, ops::CheckedStepKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(mean_step, ops::StepOp, ops::MeanStepMaker);
REGISTER_OP_CPU_KERNEL(mean_step, ops::MeanStepKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(row_step, ops::RowStepOp, ops::RowStepMaker);
REGISTER_OP_CPU_KERNEL(row_step, ops::RowStepKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(running_mean, ops::RunningMeanOp, ops::StepMaker);
REGISTER_OP_CPU_KERNEL(running_mean, ops::RunningMeanKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(unknown_momentum, ops::MomentumOp, ops::MomentumMaker);
REGISTER_OP_CPU_KERNEL(unknown_momentum, ops::MomentumKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(declared_momentum, ops::MomentumOp, ops::MomentumMaker);
REGISTER_OP_CPU_KERNEL(declared_momentum, ops::MomentumKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(unknown_tally, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(unknown_tally, ops::TallyKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(declared_tally, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(declared_tally, ops::TallyKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(misdeclared, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(misdeclared, ops::TallyKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(two_sided, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(two_sided, ops::TwoSidedKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(prefix, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(prefix, ops::PrefixKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(gappy, ops::GappyOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(gappy, ops::GappyKernel<float>);
