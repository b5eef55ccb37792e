// Operators whose output's type a branch or a trait picks, and others that lean on fluid's scope,
// visitors and Boost.
#include "paddle/fluid/framework/var_type.h"
#include "paddle/fluid/platform/variant.h"
#include "same_shape.h"

namespace paddle {
namespace operators {

using framework::ExecutionContext;
using framework::Tensor;
using VarType = framework::proto::VarType;

template <typename T, typename Result>
void Convert(const ExecutionContext& ctx) {
  auto* x = ctx.Input<Tensor>("X");
  Result* out = ctx.Output<Tensor>("Out")->mutable_data<Result>(ctx.GetPlace());
  for (int64_t i = 0; i < x->numel(); ++i) out[i] = x->data<T>()[i] > 0;
}

class ChoiceMaker : public UnaryMaker {
  void AddMore() override {
    AddAttr<bool>("narrow", "").SetDefault(false);
    AddAttr<int>("dtype", "").SetDefault(-1);
  }
};

struct ByFlagKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const bool narrow = ctx.Attr<bool>("narrow");
    if (!narrow) return Convert<float, int64_t>(ctx);
    Convert<float, int>(ctx);
  }
};

struct ByNumberKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const int dtype = ctx.Attr<int>("dtype");
    if (dtype < 0 || dtype == VarType::INT64) {
      Convert<float, int64_t>(ctx);
    } else if (dtype == VarType::FP32) {
      Convert<float, float>(ctx);
    } else {
      PADDLE_THROW(platform::errors::InvalidArgument("no such type"));
    }
  }
};

template <typename T>
struct ByTraitKernel : framework::OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    // The second allocation replaces this one.
    ctx.Output<Tensor>("Out")->mutable_data<bool>(ctx.GetPlace());
    Convert<T, std::conditional_t<std::is_integral<T>::value, double, T>>(ctx);
  }
};

struct Count : boost::static_visitor<float> {
  float operator()(int number) const { return number; }
  float operator()(const std::string& text) const { return text.size(); }
};

// The scope's variable outlives the block that made it.
struct ScopedKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const Tensor* source = ctx.Input<Tensor>("X");
    boost::variant<int, std::string> addend = 5;
    if (ctx.Attr<bool>("narrow")) {
      auto* copy = const_cast<framework::Scope&>(ctx.scope()).Var()->GetMutable<framework::LoDTensor>();
      framework::TensorCopy(*source, ctx.GetPlace(), copy);
      source = copy;
      addend = std::string("ab");
    }
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < source->numel(); ++i)
      out[i] = source->data<float>()[i] + addend.apply_visitor(Count());
  }
};

struct Measure {
  void operator()(const framework::LoDTensor& dense) const { *size = dense.numel(); }
  void operator()(const framework::SelectedRows& rows) const { *size = rows.height(); }
  void operator()(const framework::LoDTensorArray& array) const { *size = array.size(); }
  template <typename Other>
  void operator()(const Other&) const {}
  float* size;
};

struct VisitedKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* out = ctx.Output<Tensor>("Out");
    framework::VisitVarType(*ctx.InputVar("X"), Measure{out->mutable_data<float>({1}, ctx.GetPlace())});
  }
};

int Margin(const framework::InferShapeContext& ctx, const std::string& side) {
  return ctx.Attrs().Get<int>("margin_" + side);
}

struct MarginsOp : framework::OperatorWithKernel {
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", {1 + (Margin(*ctx, "left") > 0) + 2 * (Margin(*ctx, "right") > 0)});
  }
};

struct SingleOp : framework::OperatorWithKernel {
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", {1}); }
};

class MarginsMaker : public UnaryMaker {
  void AddMore() override {
    AddAttr<int>("margin_left", "").SetDefault(0);
    AddAttr<int>("margin_right", "").SetDefault(1);
  }
};

struct MarginsKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* out = ctx.Output<Tensor>("Out");
    std::fill_n(out->mutable_data<float>(ctx.GetPlace()), out->numel(), ctx.Input<Tensor>("X")->numel());
  }
};

// Its input stays on the device where it is.
struct FetchOp : SameShapeOp {
  using SameShapeOp::SameShapeOp;
  framework::OpKernelType GetKernelTypeForVar(const std::string&, const Tensor&,
                                              const framework::OpKernelType& kernel) const override {
    return kernel;
  }
};

struct FetchKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    framework::TensorCopy(*ctx.Input<Tensor>("X"), ctx.GetPlace(), ctx.device_context(), ctx.Output<Tensor>("Out"));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OPERATOR(by_flag, ops::SameShapeOp, ops::ChoiceMaker);
REGISTER_OP_CPU_KERNEL(by_flag, ops::ByFlagKernel);
REGISTER_OPERATOR(by_number, ops::SameShapeOp, ops::ChoiceMaker);
REGISTER_OP_CPU_KERNEL(by_number, ops::ByNumberKernel);
REGISTER_OPERATOR(by_trait, ops::SameShapeOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(by_trait, ops::ByTraitKernel<int>, ops::ByTraitKernel<float>);
REGISTER_OPERATOR(scoped, ops::SameShapeOp, ops::ChoiceMaker);
REGISTER_OP_CPU_KERNEL(scoped, ops::ScopedKernel);
REGISTER_OPERATOR(visited, ops::SingleOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(visited, ops::VisitedKernel);
REGISTER_OPERATOR(fetch_here, ops::FetchOp, ops::UnaryMaker);
REGISTER_OP_CPU_KERNEL(fetch_here, ops::FetchKernel);
REGISTER_OPERATOR(margins, ops::MarginsOp, ops::MarginsMaker);
REGISTER_OP_CPU_KERNEL(margins, ops::MarginsKernel);
