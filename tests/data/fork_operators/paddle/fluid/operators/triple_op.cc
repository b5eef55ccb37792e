// It leans on the fork's framework: a function that the fork adds, an attribute
// of its YAML, and a header that cannot be read without its build.
#include "paddle/fluid/framework/data_type.h"
#include "paddle/fluid/framework/fleet/servers.h"
#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

class TripleOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override {
    ctx->SetOutputDim("Out", ctx->GetInputDim("X"));
  }
};

struct TripleMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddOutput("Out", "");
    AddComment("");
  }
};

template <typename T>
struct TripleKernel : framework::OpKernel<T> {
  void Compute(const framework::ExecutionContext& ctx) const override {
    const auto* x = ctx.Input<framework::Tensor>("X");
    T* out = ctx.Output<framework::Tensor>("Out")->mutable_data<T>(ctx.GetPlace());
    const T bias = ctx.Attr<bool>("is_test") ? 1 : 0;
    for (int64_t i = 0; i < x->numel(); ++i) out[i] = framework::Tripled(x->data<T>()[i]) + bias;
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(triple, paddle::operators::TripleOp, paddle::operators::TripleMaker);
REGISTER_OP_CPU_KERNEL(triple, paddle::operators::TripleKernel<float>);
