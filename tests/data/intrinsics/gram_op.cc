// Eigen's matrix product calls intrinsics whose arguments must be constants.
#include "Eigen/Core"
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

struct GramOp : framework::OperatorWithKernel {
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    const auto dims = ctx->GetInputDim("X");
    PADDLE_ENFORCE_EQ(dims.size(), 2, platform::errors::InvalidArgument("X must be a matrix."));
    ctx->SetOutputDim("Out", {dims[0], dims[0]});
  }
};

struct GramMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "A matrix.");
    AddOutput("Out", "The products of its rows.");
  }
};

struct GramKernel : framework::OpKernel<float> {
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    float* out = ctx.Output<framework::Tensor>("Out")->mutable_data<float>(ctx.GetPlace());
    const Eigen::Map<const Eigen::MatrixXf> rows(x->data<float>(), x->dims()[1], x->dims()[0]);
    Eigen::Map<Eigen::MatrixXf>(out, rows.cols(), rows.cols()) = rows.transpose() * rows;
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OP_WITHOUT_GRADIENT(gram, paddle::operators::GramOp, paddle::operators::GramMaker);
REGISTER_OP_CPU_KERNEL(gram, paddle::operators::GramKernel);
