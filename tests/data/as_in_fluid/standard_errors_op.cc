// An operator and a gradient that throw the standard library's exceptions.
#include "common.h"

namespace paddle {
namespace operators {

class PickedGainMaker : public XToOutMaker {
 public:
  void Make() override {
    XToOutMaker::Make();
    AddAttr<int>("gain", "").SetDefault(0);
    AddAttr<int>("slope", "").SetDefault(0);
  }
};

inline void Scale(const Tensor& from, int choice, const platform::Place& place, Tensor* to) {
  const float factor = std::vector<float>{2, 3}.at(choice);
  float* out = to->mutable_data<float>(place);
  for (int64_t i = 0; i < from.numel(); ++i) out[i] = factor * from.data<float>()[i];
}

struct PickedGainKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Scale(*ctx.Input<Tensor>("X"), ctx.Attr<int>("gain"), ctx.GetPlace(), ctx.Output<Tensor>("Out"));
  }
};

template <typename T>
struct PickedGainGradMaker : framework::SingleGradOpMaker<T> {
  using framework::SingleGradOpMaker<T>::SingleGradOpMaker;
  void Apply(GradOpPtr<T> op) const override {
    op->SetType("picked_gain_grad");
    op->SetInput(GradVarName("Out"), this->OutputGrad("Out"));
    op->SetOutput(GradVarName("X"), this->InputGrad("X"));
    op->SetAttrMap(this->Attrs());
  }
};

struct PickedGainGradOp : framework::OperatorWithKernel {
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(InferShapeContext* ctx) const override {
    ctx->SetOutputDim(GradVarName("X"), ctx->GetInputDim(GradVarName("Out")));
  }
};

struct PickedGainGradKernel : framework::OpKernel<float> {
  void Compute(const ExecutionContext& ctx) const override {
    Scale(*ctx.Input<Tensor>(GradVarName("Out")), ctx.Attr<int>("slope"), ctx.GetPlace(),
          ctx.Output<Tensor>(GradVarName("X")));
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(picked_gain, ops::OutLikeXOp, ops::PickedGainMaker,
                  ops::PickedGainGradMaker<paddle::framework::OpDesc>,
                  ops::PickedGainGradMaker<paddle::imperative::OpBase>);
REGISTER_OPERATOR(picked_gain_grad, ops::PickedGainGradOp);
REGISTER_OP_CPU_KERNEL(picked_gain, ops::PickedGainKernel);
REGISTER_OP_CPU_KERNEL(picked_gain_grad, ops::PickedGainGradKernel);
