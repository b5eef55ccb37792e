// Each operator counts on something that phi does otherwise than fluid.
#include <cstring>
#include <limits>

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::ExecutionContext;
using framework::Tensor;

class LikeInputOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
    ctx->ShareLoD("X", "Out");
  }
};

struct PlainMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
  }
};

struct RangeMaker : PlainMaker {
  void Make() override {
    PlainMaker::Make();
    AddAttr<int>("begin", "").SetDefault(0);
    AddAttr<int>("end", "").SetDefault(1);
  }
};

struct NamesMaker : PlainMaker {
  void Make() override {
    PlainMaker::Make();
    AddAttr<std::string>("data_format", "").SetDefault("AnyLayout");
    AddAttr<int>("scratch", "").SetDefault(5);
  }
};

// An empty range throws, and the output keeps the LoD that InferShape gave it.
struct TakeRowsKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    Tensor rows;
    framework::TensorCopySync(x->Slice(ctx.Attr<int>("begin"), ctx.Attr<int>("end")), ctx.GetPlace(), &rows);
    *ctx.Output<Tensor>("Out") = rows.Chunk(1, 0).front();
  }
};

// So does a backward range of axes. The sizes are reversed.
struct TakeSizesKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const auto sizes = framework::slice_ddim(ctx.Input<Tensor>("X")->dims(), ctx.Attr<int>("begin"), ctx.Attr<int>("end"));
    std::vector<int> axes;
    for (int axis = sizes.size(); axis-- > 0;) axes.push_back(axis);
    framework::TensorFromVector(framework::vectorize<float>(sizes.transpose(axes)), ctx.Output<Tensor>("Out"));
  }
};

// The wheel defines neither data<void>() nor TensorToVector<uint8_t>(), and its empty tensors have no address.
struct SameBytesKernel : framework::OpKernel<uint8_t> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* out = ctx.Output<Tensor>("Out");
    PADDLE_ENFORCE_NOT_NULL(out->mutable_data<uint8_t>(ctx.GetPlace()), platform::errors::Fatal("No memory."));
    std::memcpy(out->template data<void>(), x->data<void>(), x->numel());
    std::vector<uint8_t> bytes;
    framework::TensorToVector(*out, ctx.device_context(), &bytes);
    if (!bytes.empty()) out->data<uint8_t>()[0] = bytes.back();
  }
};

// The lengths of fluid's names for a layout and a type.
struct NameLengthsKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Tensor scratch;
    scratch.Resize({1});
    scratch.set_layout(framework::StringToDataLayout(ctx.Attr<std::string>("data_format")));
    scratch.mutable_data(ctx.GetPlace(), static_cast<framework::proto::VarType::Type>(ctx.Attr<int>("scratch")));
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>({2}, ctx.GetPlace());
    out[0] = framework::DataLayoutToString(scratch.layout()).size();
    out[1] = framework::DataTypeToString(scratch.type()).size();
  }
};

// The wheel also visits types of 8-bit floats, for which this does not compile.
struct ElementSize {
  template <typename T>
  void apply() const {
    static_assert(sizeof(T) > 1 || std::is_integral<T>::value, "Fluid has no such type.");
    *size = sizeof(T);
  }
  float* size;
};

struct ElementSizeKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    float* out = ctx.Output<Tensor>("Out")->mutable_data<float>({1}, ctx.GetPlace());
    framework::VisitDataType(static_cast<framework::proto::VarType::Type>(ctx.Attr<int>("scratch")), ElementSize{out});
  }
};

template <typename T>
struct EpsilonsKernel : framework::OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* out = ctx.Output<Tensor>("Out");
    std::fill_n(out->mutable_data<T>(ctx.GetPlace()), out->numel(), std::numeric_limits<T>::epsilon());
  }
};

template <typename T>
struct InvertKernel : framework::OpKernel<T> {
  void Compute(const ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    T* out = ctx.Output<Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = T(1) / x->data<T>()[i];
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
namespace plat = paddle::platform;

REGISTER_OPERATOR(take_rows, ops::LikeInputOp, ops::RangeMaker);
REGISTER_OP_CPU_KERNEL(take_rows, ops::TakeRowsKernel);
REGISTER_OPERATOR(take_sizes, ops::LikeInputOp, ops::RangeMaker);
REGISTER_OP_CPU_KERNEL(take_sizes, ops::TakeSizesKernel);
REGISTER_OPERATOR(same_bytes, ops::LikeInputOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(same_bytes, ops::SameBytesKernel);
REGISTER_OPERATOR(name_lengths, ops::LikeInputOp, ops::NamesMaker);
REGISTER_OP_CPU_KERNEL(name_lengths, ops::NameLengthsKernel);
REGISTER_OPERATOR(element_size, ops::LikeInputOp, ops::NamesMaker);
REGISTER_OP_CPU_KERNEL(element_size, ops::ElementSizeKernel);
REGISTER_OPERATOR(epsilons, ops::LikeInputOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(epsilons, ops::EpsilonsKernel<float>, ops::EpsilonsKernel<plat::float16>);
REGISTER_OPERATOR(invert, ops::LikeInputOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(invert, ops::InvertKernel<plat::complex<float>>);
