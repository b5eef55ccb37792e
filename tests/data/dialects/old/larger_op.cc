// An operator of Paddle 1.8, whose visitor does not compile for complex numbers.
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

class LargerOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    PADDLE_ENFORCE(ctx->HasInput("X"), "%s needs X.", "larger");
    ctx->ShareDim("X", "Out");
  }
};

struct LargerMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddComment("The larger of each element and 1.");
  }
};

DECLARE_CUDA_ONLY_INPLACE_OP_INFERER(LargerInplace, {"X", "Out"});

struct AtLeastOne {
  template <typename T>
  void apply() const {
    static_assert(sizeof(T) <= sizeof(double), "a real type");
    for (int64_t i = 0; i < x->numel(); ++i) out->data<T>()[i] = std::max(x->data<T>()[i], static_cast<T>(1));
  }
  const framework::Tensor* x;
  framework::Tensor* out;
};

template <typename T>
class LargerKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    auto* out = ctx.Output<framework::Tensor>("Out");
    out->mutable_data<T>(ctx.GetPlace());
    framework::VisitDataType(x->type(), AtLeastOne{x, out});
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OPERATOR(larger, ops::LargerOp, ops::LargerMaker, ops::LargerInplace);
REGISTER_OP_CPU_KERNEL(larger, ops::LargerKernel<float>, ops::LargerKernel<int>);
