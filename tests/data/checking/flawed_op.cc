// Originals with faults of their own, one that no search can cover, and one that
// the porter refuses.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::Tensor;

class LikeXOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", ctx->GetInputDim("X")); }
  framework::OpKernelType GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "X"), ctx.GetPlace());
  }
};

class OneInputMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
  }
};

// Takes every element for four bytes.
template <typename T>
class HalfCopyKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    memcpy(ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace()), x->data<T>(), x->numel() * 4);
  }
};

class CarelessAddMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
  }
};

// Never checks the shape of Y.
class CarelessAddKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const float* y = ctx.Input<Tensor>("Y")->data<float>();
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<float>()[i] + y[i];
  }
};

template <typename T>
class CarelessAddGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("careless_add_grad");
    op->SetInput(framework::GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(framework::GradVarName("X"), this->InputGrad("X"));
    op->SetOutput(framework::GradVarName("Y"), this->InputGrad("Y"));
  }
};

class CarelessAddGradOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    auto dims = ctx->GetInputDim(framework::GradVarName("Out"));
    if (ctx->HasOutput(framework::GradVarName("X"))) ctx->SetOutputDim(framework::GradVarName("X"), dims);
    if (ctx->HasOutput(framework::GradVarName("Y"))) ctx->SetOutputDim(framework::GradVarName("Y"), dims);
  }
};

// Takes the gradient of Y for granted.
class CarelessAddGradKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* grad = ctx.Input<Tensor>(framework::GradVarName("Out"));
    if (auto* dx = ctx.Output<Tensor>(framework::GradVarName("X")))
      std::copy_n(grad->data<float>(), grad->numel(), dx->mutable_data<float>(ctx.GetPlace()));
    auto* dy = ctx.Output<Tensor>(framework::GradVarName("Y"));
    std::copy_n(grad->data<float>(), grad->numel(), dy->mutable_data<float>(ctx.GetPlace()));
  }
};

class LockedMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<std::string>("key", "").SetDefault("");
  }
};

// Most of it runs only with the key "sesame", of which the source has just a digest.
class LockedKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    std::copy_n(x->data<float>(), x->numel(), out);
    uint32_t digest = 0;
    for (char letter : ctx.Attr<std::string>("key")) digest = digest * 31 + letter;
    if (digest == 3389150648u) {
      float sum = 0;
      for (int64_t i = 0; i < x->numel(); ++i) {
        sum += out[i];
        out[i] = sum;
        out[i] *= 3;
      }
    }
  }
};

const framework::ExecutionContext* last_context = nullptr;

// The context escapes, so this is ported by hand.
class TripleKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    last_context = &ctx;
    auto* x = last_context->Input<Tensor>("X");
    float* out = last_context->Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = 3 * x->data<float>()[i];
  }
};

// Returns whatever the heap held, unless the first element is positive.
class StaleScratchKernel : public framework::OpKernel<double> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    void* volatile scratch = malloc(x->numel() * sizeof(double));
    if (x->numel() > 0 && x->data<double>()[0] > 0) memcpy(scratch, x->data<double>(), x->numel() * sizeof(double));
    memcpy(ctx.Output<Tensor>("Out")->mutable_data<double>(ctx.GetPlace()), scratch, x->numel() * sizeof(double));
    free(scratch);
  }
};

// Unless the first element is positive, it gives the rounded number that lies behind its table.
class PastTableKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    const std::vector<float> table(x->numel() + 1, 2);
    const float* volatile entries = table.data();
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = static_cast<int>(entries[x->data<float>()[0] > 0 ? i : table.size()]);
  }
};

class ReservingMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<bool>("overruns", "").SetDefault(false);
  }
};

// Uses a vector's reserved room as an array, and on request one element more.
class ReservingKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    std::vector<float> halves;
    halves.reserve(x->numel());
    for (int64_t i = 0; i < x->numel(); ++i) halves[i] = x->data<float>()[i] / 2;
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = halves[i + ctx.Attr<bool>("overruns")];
  }
};

class PeakMaker : public framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<float>("order", "").SetDefault(1);
  }
};

// Most of it runs only with an infinite attribute.
template <typename T>
class PeakKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    std::copy_n(x->data<T>(), x->numel(), out);
    if (std::isinf(ctx.Attr<float>("order"))) {
      T peak = 0;
      for (int64_t i = 0; i < x->numel(); ++i) {
        peak = std::max(peak, out[i]);
        out[i] = peak;
      }
    }
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(half_copy, ops::LikeXOp, ops::OneInputMaker);
REGISTER_OP_CPU_KERNEL(half_copy, ops::HalfCopyKernel<float>, ops::HalfCopyKernel<double>);
REGISTER_OPERATOR(careless_add, ops::LikeXOp, ops::CarelessAddMaker, ops::CarelessAddGradMaker<paddle::framework::OpDesc>);
REGISTER_OP_CPU_KERNEL(careless_add, ops::CarelessAddKernel);
REGISTER_OPERATOR(careless_add_grad, ops::CarelessAddGradOp);
REGISTER_OP_CPU_KERNEL(careless_add_grad, ops::CarelessAddGradKernel);
REGISTER_OPERATOR(locked, ops::LikeXOp, ops::LockedMaker);
REGISTER_OP_CPU_KERNEL(locked, ops::LockedKernel);
REGISTER_OPERATOR(triple, ops::LikeXOp, ops::OneInputMaker);
REGISTER_OP_CPU_KERNEL(triple, ops::TripleKernel);
REGISTER_OPERATOR(peak, ops::LikeXOp, ops::PeakMaker);
REGISTER_OP_CPU_KERNEL(peak, ops::PeakKernel<float>);
REGISTER_OP_KERNEL(peak, MKLDNN, paddle::platform::CPUPlace, ops::PeakKernel<int8_t>);
REGISTER_OPERATOR(stale_scratch, ops::LikeXOp, ops::OneInputMaker);
REGISTER_OP_CPU_KERNEL(stale_scratch, ops::StaleScratchKernel);
REGISTER_OPERATOR(past_table, ops::LikeXOp, ops::OneInputMaker);
REGISTER_OP_CPU_KERNEL(past_table, ops::PastTableKernel);
REGISTER_OPERATOR(reserving, ops::LikeXOp, ops::ReservingMaker);
REGISTER_OP_CPU_KERNEL(reserving, ops::ReservingKernel);
