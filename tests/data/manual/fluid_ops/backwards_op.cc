// An operator for the guides. It cannot be ported, because its kernel keeps a
// temporary in the scope, and a phi kernel has no scope.

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

class BackwardsOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->ShareDim("X", "Out");
  }
};

class BackwardsOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "Any tensor.");
    AddOutput("Out", "The elements of X in reverse order.");
    AddComment("Reverses the elements of a tensor.");
  }
};

template <typename T>
class BackwardsKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    auto* out = ctx.Output<framework::Tensor>("Out");
    framework::Scope& scope = ctx.scope().NewScope();
    auto* copy = scope.Var("copy")->GetMutable<framework::LoDTensor>();
    framework::TensorCopySync(*x, ctx.GetPlace(), copy);
    std::reverse_copy(copy->data<T>(), copy->data<T>() + copy->numel(),
                      out->mutable_data<T>(ctx.GetPlace()));
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OP_WITHOUT_GRADIENT(backwards, ops::BackwardsOp, ops::BackwardsOpMaker);
REGISTER_OP_CPU_KERNEL(backwards, ops::BackwardsKernel<float>);
