// An operator for the guides. A random search finds no valid input for it,
// because it only accepts a rotation matrix.

#include <cmath>

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

class RotateOp : public framework::OperatorWithKernel {
 public:
  using framework::OperatorWithKernel::OperatorWithKernel;

  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->ShareDim("X", "Out");
  }
};

class RotateOpMaker : public framework::OpProtoAndCheckerMaker {
 public:
  void Make() override {
    AddInput("X", "Points in space, with three coordinates each.");
    AddInput("Rotation", "An orthogonal matrix of 3 by 3.");
    AddOutput("Out", "The rotated points.");
    AddComment("Out = X * Rotation^T");
  }
};

inline float Dot3(const float* a, const float* b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

class RotateKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    auto* rotation = ctx.Input<framework::Tensor>("Rotation");
    auto* out = ctx.Output<framework::Tensor>("Out");
    PADDLE_ENFORCE_EQ(x->numel() % 3, 0,
                      platform::errors::InvalidArgument("X must hold points."));
    PADDLE_ENFORCE_EQ(
        rotation->numel(), 9,
        platform::errors::InvalidArgument("Rotation must be 3 by 3."));

    const float* rows = rotation->data<float>();
    float error = 0;
    for (int i = 0; i < 3; ++i)
      for (int j = 0; j < 3; ++j)
        error += std::abs(Dot3(rows + 3 * i, rows + 3 * j) - (i == j));
    PADDLE_ENFORCE_LT(
        error, 1e-4f,
        platform::errors::InvalidArgument("Rotation must be orthogonal."));

    float* rotated = out->mutable_data<float>(ctx.GetPlace());
    for (int64_t i = 0; i < x->numel(); ++i)
      rotated[i] = Dot3(rows + 3 * (i % 3), x->data<float>() + i - i % 3);
  }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;

REGISTER_OP_WITHOUT_GRADIENT(rotate, ops::RotateOp, ops::RotateOpMaker);
REGISTER_OP_CPU_KERNEL(rotate, ops::RotateKernel);
