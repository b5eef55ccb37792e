// Operators whose OpMaker and GetExpectedKernelType do more than declare.
#include <cmath>
#include <limits>

#include "common.h"

namespace paddle {
namespace operators {

static void CheckOdd(const int& width) {
  PADDLE_ENFORCE_EQ(width % 2, 1, platform::errors::InvalidArgument("width must be odd"));
}

class PickyMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "").AsDispensable();
    AddOutput("Out", "");
    std::vector<float> halves;
    for (int i = 1; i <= 3; ++i) halves.push_back(std::ldexp(1.f, -i));
    const size_t most = 3;
    AddAttr<std::vector<float>>("weights", "").SetDefault(halves).AddCustomChecker(
        [most](const std::vector<float>& weights) {
          PADDLE_ENFORCE_LE(weights.size(), most, platform::errors::InvalidArgument("too many weights"));
        });
    AddAttr<float>("ceiling", "").SetDefault(std::numeric_limits<float>::infinity());
    AddAttr<std::string>("mode", "").SetDefault(std::string(2, 'a')).InEnum({"aa", "b"});
    auto& width = AddAttr<int>("width", "").EqualGreaterThan(1);
    width.SetDefault(1).AddCustomChecker(CheckOdd);
    AddAttr<bool>("use_cudnn", "").SetDefault(false).AsExtra();
    AddComment("");
  }
};

class PickyOp : public OutLikeXOp {
 public:
  using OutLikeXOp::OutLikeXOp;
  void InferShape(InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
  framework::OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override {
    auto type = OperatorWithKernel::IndicateVarDataType(ctx, "X");
    framework::LibraryType library{framework::LibraryType::kPlain};
    framework::DataLayout layout = framework::DataLayout::kAnyLayout;
    if (ctx.Attr<bool>("use_cudnn")) {
      PADDLE_ENFORCE_EQ(library, framework::LibraryType::kCUDNN, platform::errors::InvalidArgument("no cuDNN"));
    }
    if (!ctx.HasInput("Y")) return framework::OpKernelType(type, ctx.GetPlace(), layout, library);
    PADDLE_ENFORCE_EQ(type, ctx.Input<Tensor>("Y")->type(), platform::errors::InvalidArgument("Y must be like X"));
    return framework::OpKernelType(type, ctx.GetPlace(), layout, library);
  }
};

// Reads neither Y nor the mode, so only the checks reject bad ones.
template <typename T>
class PickyKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    float sum = ctx.Attr<int>("width");
    for (float weight : ctx.Attr<std::vector<float>>("weights")) sum += weight;
    for (int64_t i = 0; i < x->numel(); ++i)
      out[i] = std::min<T>(x->data<T>()[i] * sum, ctx.Attr<float>("ceiling"));
  }
};

class SometimesMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    auto& count = AddAttr<int>("count", "").SetDefault(1);
    if (std::getenv("STRICT") != nullptr) count.GreaterThan(0);
    AddComment("");
  }
};

class PairMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddInput("Y", "");
    AddOutput("Out", "");
    AddComment("\xb0\xd1");
  }
};

template <typename T>
class TripleKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = static_cast<T>(3) * x->data<T>()[i];
  }
};

class ThroughHalfKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i)
      out[i] = static_cast<float>(platform::float16(x->data<float>()[i]));
  }
};

class TrainedMaker : public XToOutMaker {
 public:
  void Make() override {
    XToOutMaker::Make();
    AddAttr<bool>("is_test", "").SetDefault(false);
  }
};

// A saved model always tests.
class HalvedInTestKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    const float factor = ctx.Attr<bool>("is_test") ? 0.5f : 1.f;
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = factor * x->data<float>()[i];
  }
};

template <typename T>
class NeedsGpuKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    PADDLE_ENFORCE_EQ(platform::is_gpu_place(ctx.GetPlace()), true,
                      platform::errors::Unimplemented("needs a GPU"));
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OP_WITHOUT_GRADIENT(picky, ops::PickyOp, ops::PickyMaker);
REGISTER_OP_CPU_KERNEL(picky, ops::PickyKernel<float>, ops::PickyKernel<double>);
REGISTER_OP_WITHOUT_GRADIENT(sometimes, ops::OutLikeXOp, ops::SometimesMaker);
REGISTER_OP_CPU_KERNEL(sometimes, ops::TripleKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(triple, ops::OutLikeXOp, ops::PairMaker);
REGISTER_OP_CPU_KERNEL(triple, ops::TripleKernel<float>, ops::TripleKernel<paddle::platform::float16>);
REGISTER_OP_WITHOUT_GRADIENT(through_half, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(through_half, ops::ThroughHalfKernel);
REGISTER_OP_WITHOUT_GRADIENT(halved_in_test, ops::OutLikeXOp, ops::TrainedMaker);
REGISTER_OP_CPU_KERNEL(halved_in_test, ops::HalvedInTestKernel);
REGISTER_OP_WITHOUT_GRADIENT(needs_gpu, ops::OutLikeXOp, ops::XToOutMaker);
REGISTER_OP_CPU_KERNEL(needs_gpu, ops::NeedsGpuKernel<float>);
