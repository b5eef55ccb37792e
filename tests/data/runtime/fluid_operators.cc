// Old-style operators for the runtime's tests.
#include "paddle/fluid/framework/infershape_utils.h"
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

using framework::LoDTensor;
using framework::Tensor;

// Out = X * factor + Bias. FactorTensor, if given, replaces the attribute.
class AffineOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    OP_INOUT_CHECK(ctx->HasInput("X"), "Input", "X", "affine");
    if (ctx->HasInput("Bias") && ctx->IsRuntime()) {
      PADDLE_ENFORCE_EQ(ctx->GetInputDim("Bias"), ctx->GetInputDim("X"),
                        platform::errors::InvalidArgument("Bias must be like X."));
    }
    ctx->ShareDim("X", "Out");
    ctx->ShareLoD("X", "Out");
  }
};

class AffineOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddInput("Bias", "").AsDispensable();
    AddInput("FactorTensor", "").AsDispensable();
    AddOutput("Out", "");
    AddAttr<float>("factor", "").SetDefault(2.0f).GreaterThan(0.0f);
    AddAttr<std::string>("mode", "").SetDefault("plain").InEnum({"plain", "fast"});
  }
};

class AffineVarType : public framework::PassInDtypeAndVarTypeToOutput {
 protected:
  std::unordered_map<std::string, std::string>& GetInputOutputWithSameType() const override {
    static std::unordered_map<std::string, std::string> same{{"X", "Out"}};
    return same;
  }
};

template <typename T>
class AffineGradMaker : public framework::SingleGradOpMaker<T> {
 public:
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;

 protected:
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("affine_grad");
    op->SetInput(framework::GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(framework::GradVarName("X"), this->InputGrad("X"));
    op->SetOutput(framework::GradVarName("Bias"), this->InputGrad("Bias"));
    op->SetAttrMap(this->Attrs());
  }
};

template <typename T>
class AffineKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* out = ctx.Output<Tensor>("Out");
    out->mutable_data<T>(ctx.GetPlace());
    const T factor = ctx.HasInput("FactorTensor") ? *ctx.Input<Tensor>("FactorTensor")->data<T>()
                                                  : static_cast<T>(ctx.Attr<float>("factor"));
    auto result = framework::EigenVector<T>::Flatten(*out);
    result = framework::EigenVector<T>::Flatten(*ctx.Input<Tensor>("X")) * factor;
    if (auto* bias = ctx.Input<Tensor>("Bias")) result += framework::EigenVector<T>::Flatten(*bias);
  }
};

// Each output shares the memory of its input.
class AliasEachOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputsDim("Out", ctx->GetInputsDim("X"));
  }
};

class AliasEachOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "").AsDuplicable();
    AddOutput("Out", "").AsDuplicable();
  }
};

template <typename T>
class AliasEach : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto inputs = ctx.MultiInput<Tensor>("X");
    auto outputs = ctx.MultiOutput<Tensor>("Out");
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (outputs[i] != nullptr) outputs[i]->ShareDataWith(*inputs[i]);
    }
  }
};

using AliasEachKernel = AliasEach<float>;
using AliasEachComplexKernel = AliasEach<platform::complex<float>>;

// Its InferShape is an InferMeta, and it has no argument mapping.
void StackRowsInferMeta(const phi::MetaTensor& x, int64_t times, phi::MetaTensor* out,
                        phi::MetaConfig config) {
  phi::DDim dims = x.dims();
  if (config.is_runtime || dims[0] >= 0) dims[0] *= times;
  out->set_dims(dims);
  out->set_dtype(x.dtype());
  out->share_lod(x);
}

class StackRowsOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
};

class StackRowsOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<int64_t>("times", "");
  }
};

class StackRowsKernel : public framework::OpKernel<double> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<Tensor>("X");
    auto* out = ctx.Output<Tensor>("Out");
    double* values = out->mutable_data<double>(ctx.GetPlace());
    for (int64_t i = 0; i < out->numel(); ++i) values[i] = x->data<double>()[i % x->numel()];
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OPERATOR(affine, ops::AffineOp, ops::AffineOpMaker, ops::AffineVarType,
                  ops::AffineGradMaker<paddle::framework::OpDesc>,
                  ops::AffineGradMaker<paddle::imperative::OpBase>);
REGISTER_OP_CPU_KERNEL(affine, ops::AffineKernel<float>, ops::AffineKernel<double>);

REGISTER_OPERATOR(alias_each, ops::AliasEachOp, ops::AliasEachOpMaker);
REGISTER_OP_CPU_KERNEL(alias_each, ops::AliasEachKernel, ops::AliasEachComplexKernel);
REGISTER_OP_KERNEL(alias_each, CUDA, paddle::platform::CUDAPlace, ops::AliasEachKernel);

DECLARE_INFER_SHAPE_FUNCTOR(stack_rows, StackRowsInferShape, PD_INFER_META(ops::StackRowsInferMeta));
REGISTER_OPERATOR(stack_rows, ops::StackRowsOp, ops::StackRowsOpMaker, StackRowsInferShape);
REGISTER_OP_CPU_KERNEL(stack_rows, ops::StackRowsKernel);
