#include "two_backends_op.h"

namespace paddle {
namespace operators {

class PlainOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->ShareDim("X", "Out"); }
};

struct PlainMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<float>("one", "").SetDefault(1.0f);
    AddAttr<float>("many", "").SetDefault(2.0f);
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(staged, ops::PlainOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(staged, ops::StagedKernel<paddle::platform::CPUDeviceContext, float>);
REGISTER_OPERATOR(chosen, ops::PlainOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(chosen, ops::ChosenKernel<float>);
REGISTER_OPERATOR(asks_more, ops::PlainOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(asks_more, ops::BlankKernel<paddle::platform::CPUDeviceContext>);
REGISTER_OPERATOR(widens, ops::PlainOp, ops::PlainMaker);
REGISTER_OP_CPU_KERNEL(widens, ops::BlankKernel<paddle::platform::CPUDeviceContext>);
