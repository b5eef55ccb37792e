// Each operator stands for one habit of large operator libraries.
#include "paddle/fluid/framework/data_type_transform.h"
#include "shared_kernels.h"

namespace paddle {
namespace operators {

using framework::ExecutionContext;
using framework::InferShapeContext;
using framework::LoDTensor;
using framework::OpKernelType;
using framework::SelectedRows;
using VarType = framework::proto::VarType;

OpKernelType TypeOfSlot(const ExecutionContext& ctx, const framework::OperatorWithKernel& op, const std::string& slot) {
  OpKernelType key(op.IndicateVarDataType(ctx, slot), ctx.GetPlace());
  return key;
}

// bend and mirror: one kernel class, functors that list attributes, and a macro that registers.
template <typename Label>
class CurveOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;

 protected:
  void InferShape(InferShapeContext* ctx) const override {
    Label label;
    OP_INOUT_CHECK(ctx->HasInput("X"), "Input", "X", label.name);
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
  OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override { return TypeOfSlot(ctx, *this, "X"); }
};

struct MirrorMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
  }
};

struct BendMaker : MirrorMaker {
  void Make() override {
    MirrorMaker::Make();
    AddAttr<float>("knee", "").SetDefault(0.5f);
    AddAttr<float>("slope", "").SetDefault(2.0f);
  }
};

// shrink: dense tensors, SelectedRows and tensor arrays in one kernel.
class ShrinkOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    if (ctx->IsRuntime() && ctx->GetInputsVarType("X")[0] == VarType::LOD_TENSOR_ARRAY) return;
    PADDLE_ENFORCE_EQ(ctx->Outputs("HalvedTally")[0], ctx->Inputs("Tally")[0], platform::errors::InvalidArgument("The tally is halved in place."));
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

struct ShrinkMaker : MirrorMaker {
  void Make() override {
    MirrorMaker::Make();
    AddInput("Tally", "");
    AddOutput("HalvedTally", "");
  }
};

template <typename T>
class ShrinkKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    const auto* tally_var = ctx.InputVar("Tally");
    PADDLE_ENFORCE_EQ(tally_var->IsType<LoDTensor>(), true,
                      platform::errors::InvalidArgument("Tally is a %s.", framework::ToTypeName(tally_var->Type())));
    const auto* x_var = ctx.InputVar("X");
    const bool is_array = x_var->IsType<framework::LoDTensorArray>();
    if (is_array) *ctx.Output<framework::LoDTensorArray>("Out") = x_var->Get<framework::LoDTensorArray>();
    const Tensor* x = framework::GetLoDTensorOrSelectedRowsValueFromVar(*x_var);
    auto* out = ctx.Output<Tensor>("Out");
    T* result = out->mutable_data<T>(x->dims(), ctx.GetPlace());
    T divisor = 2;
    if (x_var->IsType<SelectedRows>()) {
      const SelectedRows copy = x_var->Get<SelectedRows>();
      divisor += copy.rows().size() + copy.value().numel();
    }
    for (int64_t i = 0; i < x->numel(); ++i) result[i] = x->data<T>()[i] / divisor;
    auto* tally = ctx.Output<Tensor>("HalvedTally");
    for (int64_t i = 0; i < tally->numel(); ++i) tally->data<T>()[i] /= 2;
  }
};

// retype: an output typed by an attribute unless that is negative, and a stored context.
class SameShapeOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override { ctx->ShareDim("X", "Out"); }
};

struct RetypeMaker : MirrorMaker {
  void Make() override {
    MirrorMaker::Make();
    AddAttr<int>("out_dtype", "").SetDefault(-1);
  }
};

template <typename DeviceContext, typename T>
class RetypeKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    const int wanted = ctx.Attr<int>("out_dtype");
    const auto type = wanted < 0 ? ctx.Input<Tensor>("X")->type() : static_cast<VarType::Type>(wanted);
    framework::VisitDataTypeTiny(type, Retype<DeviceContext, T>(ctx.Input<Tensor>("X"), ctx.Output<Tensor>("Out"), ctx));
  }
};

// fold: a functor for a kernel, and an InferShape that leans on its base class.
class FoldBaseOp : public framework::OperatorWithKernel {
 public:
  FoldBaseOp(const std::string& type, const framework::VariableNameMap& inputs, const framework::VariableNameMap& outputs,
             const framework::AttributeMap& attrs)
      : OperatorWithKernel(type, inputs, outputs, attrs) {}
  void InferShape(InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", Folded(ctx->GetInputDim("X"))); }
  static framework::DDim Folded(const framework::DDim& dims) { return framework::flatten_to_2d(dims, 1); }

 protected:
  // Only the framework calls this.
  OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override { return TypeOfSlot(ctx, *this, "X"); }
};

class FoldOp : public FoldBaseOp {
 public:
  using FoldBaseOp::FoldBaseOp;
  void InferShape(InferShapeContext* ctx) const override {
    FoldBaseOp::InferShape(ctx);
    ctx->ShareLoD("X", "Out");
  }
};

struct FoldFunctor {
  void operator()(const ExecutionContext& ctx) const {
    auto* out = ctx.Output<Tensor>("Out");
    framework::TensorCopySync(*ctx.Input<Tensor>("X"), ctx.GetPlace(), out);
    out->Resize(FoldBaseOp::Folded(out->dims()));
  }
};

// Its gradient has a type that it lacks itself.
class FoldGradOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override { ctx->ShareDim("X", "X@GRAD"); }
};

struct FoldGradFunctor {
  void operator()(const ExecutionContext& ctx) const {
    auto* x_grad = ctx.Output<Tensor>("X@GRAD");
    framework::TensorCopySync(*ctx.Input<Tensor>("Out@GRAD"), ctx.GetPlace(), x_grad);
    x_grad->Resize(ctx.Input<Tensor>("X")->dims());
  }
};

// sequence_lengths: a shape that InferShape takes from the LoD.
class SequenceLengthsOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    int64_t sequences = -1;
    if (ctx->IsRuntime()) {
      framework::Variable* x_var = BOOST_GET(framework::Variable*, ctx->GetInputVarPtrs("X")[0]);
      const auto& lod = x_var->Get<LoDTensor>().lod();
      PADDLE_ENFORCE_EQ(lod.size(), 1, platform::errors::InvalidArgument("The lod of X needs one level."));
      sequences = lod[0].size() - 1;
    } else {
      const int level = ctx->GetLoDLevel("X");
      PADDLE_ENFORCE_GT(level, 0, platform::errors::InvalidArgument("X holds no sequences."));
      ctx->ShareLoD("X", "Out");
      ctx->SetLoDLevel("Out", level - 1);
    }
    ctx->SetOutputDim("Out", {sequences, 1});
  }
};

// It is given a place where its template asks for a context.
template <typename DeviceContext, typename T>
class SequenceLengthsKernel : public framework::OpKernel<T> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    const auto& offsets = ctx.Input<LoDTensor>("X")->lod()[0];
    int64_t* lengths = ctx.Output<Tensor>("Out")->mutable_data<int64_t>(ctx.GetPlace());
    for (size_t i = 1; i < offsets.size(); ++i) lengths[i - 1] = Length(offsets, i);
  }

 private:
  static int64_t Length(const std::vector<size_t>& offsets, size_t i) { return offsets[i] - offsets[i - 1]; }
};

// count_levels: such a shape, beside a ShareLoD that must clear what a used output holds.
class CountLevelsOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    int64_t levels = -1;
    if (ctx->IsRuntime()) levels = BOOST_GET(framework::Variable*, ctx->GetInputVarPtrs("X")[0])->Get<LoDTensor>().lod().size();
    ctx->SetOutputDim("Out", {1, levels});
    ctx->ShareLoD("X", "Out");
  }
};

class CountLevelsKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    auto* out = ctx.Output<LoDTensor>("Out");
    float* counts = out->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < out->numel(); ++i) counts[i] = ctx.Input<LoDTensor>("X")->lod()[i].size();
  }
};

// count_late: at run time, InferShape only checks the LoD, and the kernel sets the shape.
class CountLateOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    if (!ctx->IsRuntime()) return ctx->SetOutputDim("Out", {1, -1});
    const auto& lod = BOOST_GET(framework::Variable*, ctx->GetInputVarPtrs("X")[0])->Get<LoDTensor>().lod();
    PADDLE_ENFORCE_EQ(lod.size(), 1, platform::errors::InvalidArgument("The lod of X needs one level."));
  }
};

class CountLateKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    *ctx.Output<Tensor>("Out")->mutable_data<float>({1, 1}, ctx.GetPlace()) = ctx.Input<LoDTensor>("X")->lod()[0].size();
  }
};

// deal: only SetLoDLevel insists on every entry of the list.
class DealOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    const size_t hands = ctx->Outputs("Out").size();
    ctx->SetOutputsDim("Out", std::vector<framework::DDim>(hands, framework::make_ddim({1})));
    if (!ctx->IsRuntime()) {
      const int level = ctx->GetLoDLevel("X");
      for (size_t i = 0; i < hands; ++i) ctx->SetLoDLevel("Out", level, i);
    }
  }
};

struct DealMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "Numbers.");
    AddOutput("Out", "One each.").AsDuplicable();
    AddComment("A fixture.");
  }
};

class DealKernel : public framework::OpKernel<float> {
 public:
  void Compute(const ExecutionContext& ctx) const override {
    float next = ctx.Input<Tensor>("X")->numel();
    for (Tensor* hand : ctx.MultiOutput<Tensor>("Out")) {
      if (hand != nullptr) *hand->mutable_data<float>(ctx.GetPlace()) = next++;
    }
  }
};

// pad_either: the type of the first input that is there, a class for each type, and an attribute chosen by its name.
class PadEitherOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", {1}); }
  OpKernelType GetExpectedKernelType(const ExecutionContext& ctx) const override {
    VarType::Type type;
    if (ctx.HasInput("A")) {
      type = IndicateVarDataType(ctx, "A");
    } else {
      type = IndicateVarDataType(ctx, "B");
    }
    return OpKernelType(type, ctx.GetPlace());
  }
};

struct PadEitherMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("A", "").AsDispensable();
    AddInput("B", "").AsDispensable();
    AddOutput("Out", "");
    AddAttr<int>("whole", "").SetDefault(3);
    AddAttr<float>("real", "").SetDefault(0.25f);
  }
};

inline std::string AmountFor(int type) {
  std::string name;
  switch (type) {
    case VarType::INT32:
      name = "whole";
      break;
    default:
      name = "real";
  }
  return name;
}

template <typename T>
T Padded(const ExecutionContext& ctx, const char* amount) {
  return static_cast<T>((ctx.HasInput("A") ? ctx.Input<Tensor>("A") : ctx.Input<Tensor>("B"))->numel()) + ctx.Attr<T>(amount);
}

struct PadWholeKernel : framework::OpKernel<int> {
  void Compute(const ExecutionContext& ctx) const override {
    *ctx.Output<Tensor>("Out")->mutable_data<int>(ctx.GetPlace()) = Padded<int>(ctx, AmountFor(2).c_str());
  }
};

struct PadRealKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    *ctx.Output<Tensor>("Out")->mutable_data<float>(ctx.GetPlace()) = -Padded<float>(ctx, AmountFor(5).c_str());
  }
};

// flag_large: fluid's utilities that phi lacks. In float16, a large number is infinite.
struct FlagLargeKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    const auto* x = ctx.Input<LoDTensor>("X");
    auto* out = ctx.Output<LoDTensor>("Out");
    Tensor narrow;
    framework::TransDataType(OpKernelType(x->type(), ctx.GetPlace()), OpKernelType(VarType::FP16, ctx.GetPlace()), *x, &narrow);
    if (ctx.GetPlace().type() == typeid(platform::CPUPlace)) framework::TensorContainsInfV2(narrow, out);
    out->set_lod({});
    framework::AppendLoD(out->mutable_lod(), framework::ConvertToLengthBasedLoD(x->lod()));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
using CPU = paddle::platform::CPUDeviceContext;

#define REGISTER_CURVE(type, Functor)                                                      \
  struct type##_label {                                                                    \
    static char name[];                                                                    \
  };                                                                                       \
  char type##_label::name[]{#type};                                                        \
  REGISTER_OPERATOR(type, ops::CurveOp<type##_label>, ops::Functor##Maker, void);          \
  REGISTER_OP_CPU_KERNEL(type, ops::CurveKernel<CPU, ops::Functor<float>>, ops::CurveKernel<CPU, ops::Functor<double>>)

REGISTER_CURVE(bend, Bend);
REGISTER_CURVE(mirror, Mirror);

REGISTER_OPERATOR(shrink, ops::ShrinkOp, ops::ShrinkMaker);
REGISTER_OP_CPU_KERNEL(shrink, ops::ShrinkKernel<float>);

REGISTER_OPERATOR(retype, ops::SameShapeOp, ops::RetypeMaker);
REGISTER_OP_CPU_KERNEL(retype, ops::RetypeKernel<CPU, int>);

REGISTER_OPERATOR(fold, ops::FoldOp, ops::MirrorMaker, paddle::framework::DefaultGradOpMaker<paddle::framework::OpDesc, true>);
REGISTER_OPERATOR(fold_grad, ops::FoldGradOp);
REGISTER_OP_CPU_KERNEL_FUNCTOR(fold_grad, float, ops::FoldGradFunctor, double, ops::FoldGradFunctor);
REGISTER_OP_CPU_KERNEL_FUNCTOR(fold, float, ops::FoldFunctor, int64_t, ops::FoldFunctor);

REGISTER_OPERATOR(sequence_lengths, ops::SequenceLengthsOp, ops::MirrorMaker);
REGISTER_OP_CPU_KERNEL(sequence_lengths, ops::SequenceLengthsKernel<paddle::platform::CPUPlace, float>);

REGISTER_OPERATOR(count_levels, ops::CountLevelsOp, ops::MirrorMaker);
REGISTER_OP_CPU_KERNEL(count_levels, ops::CountLevelsKernel);

REGISTER_OPERATOR(count_late, ops::CountLateOp, ops::MirrorMaker);
REGISTER_OP_CPU_KERNEL(count_late, ops::CountLateKernel);

REGISTER_OPERATOR(deal, ops::DealOp, ops::DealMaker);
REGISTER_OP_CPU_KERNEL(deal, ops::DealKernel);

REGISTER_OPERATOR(flag_large, ops::SameShapeOp, ops::MirrorMaker);
REGISTER_OP_CPU_KERNEL(flag_large, ops::FlagLargeKernel);

REGISTER_OPERATOR(pad_either, ops::PadEitherOp, ops::PadEitherMaker);
REGISTER_OP_CPU_KERNEL(pad_either, ops::PadWholeKernel, ops::PadRealKernel);
