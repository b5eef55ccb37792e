// Two operators of a fork of Paddle 2.4. The test lays this folder over a copy of
// the runtime's headers, which then play the fork's.
#include "paddle/fluid/framework/op_registry.h"
#include "paddle/phi/kernels/funcs/shift.h"

namespace paddle {
namespace operators {

class ShiftOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

struct ShiftMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddAttr<float>("by", "").SetDefault(1.5f);
    AddComment("");
  }
};

template <typename T, int kSign>
class ShiftKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* out = ctx.Output<phi::DenseTensor>("Out");
    phi::funcs::Shift(*ctx.Input<phi::DenseTensor>("X"), kSign * ctx.Attr<float>("by"),
                      out->mutable_data<T>(ctx.GetPlace()));
  }
};

}  // namespace operators
}  // namespace paddle

#define REGISTER_SHIFT(name, sign) \
  REGISTER_OP_CPU_KERNEL(name, paddle::operators::ShiftKernel<float, sign>)

REGISTER_OPERATOR(shift_up, paddle::operators::ShiftOp, paddle::operators::ShiftMaker);
REGISTER_OPERATOR(shift_down, paddle::operators::ShiftOp, paddle::operators::ShiftMaker);
REGISTER_SHIFT(shift_up, 1);
REGISTER_SHIFT(shift_down, -1);
