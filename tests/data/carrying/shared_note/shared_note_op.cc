// Two operators with one helper, which has a branch that cannot be ported.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

inline float Start() {
#ifdef NEEDS_FLUID
  return framework::Scope().Size();
#else
  return 1;
#endif
}

class StartOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->SetOutputDim("Out", {1}); }
};

class StartMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddComment("");
  }
};

template <typename T>
class StartKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    *ctx.Output<framework::Tensor>("Out")->mutable_data<T>(ctx.GetPlace()) = Start();
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OP_WITHOUT_GRADIENT(first, ops::StartOp, ops::StartMaker);
REGISTER_OP_CPU_KERNEL(first, ops::StartKernel<float>);
REGISTER_OP_WITHOUT_GRADIENT(second, ops::StartOp, ops::StartMaker);
REGISTER_OP_CPU_KERNEL(second, ops::StartKernel<float>);
