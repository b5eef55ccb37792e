// In a file of its own, so that shards have something to split.
#include "shared_kernels.h"

#include <Eigen/LU>

namespace paddle {
namespace operators {

// repeat_first: an input that stays on its device, a helper in two forms, and a method that Eigen defines in another module.
class RepeatFirstOp : public framework::OperatorWithKernel {
 public:
  using OperatorWithKernel::OperatorWithKernel;
  void InferShape(framework::InferShapeContext* ctx) const override { ctx->ShareDim("Like", "Out"); }
  framework::OpKernelType GetExpectedKernelType(const framework::ExecutionContext& ctx) const override {
    return framework::OpKernelType(IndicateVarDataType(ctx, "X"), ctx.GetPlace());
  }
  framework::OpKernelType GetKernelTypeForVar(const std::string& slot, const Tensor& tensor,
                                              const framework::OpKernelType& expected) const override {
    if (slot == "Unused" || slot == "Like") return expected;
    return framework::OpKernelType(expected.data_type_, tensor.place(), tensor.layout());
  }
};

struct RepeatFirstMaker : framework::OpProtoAndCheckerMaker {
  void Make() override {
    AddInput("X", "");
    AddInput("Like", "");
    AddOutput("Out", "");
  }
};

template <typename T>
class RepeatFirstKernel : public framework::OpKernel<T> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto& device = ctx.device_context<platform::CPUDeviceContext>();
    const Tensor* X = ctx.Input<Tensor>("X");
    PADDLE_ENFORCE_GT(X->numel(), 0, platform::errors::InvalidArgument("X is empty."));
    const T x = Eigen::Matrix<T, 1, 1>(*X->data<T>()).determinant();
    T* result = ctx.Output<Tensor>("Out")->mutable_data<T>(device.GetPlace());
    const auto mover = MoverFor<platform::CPUDeviceContext>(ctx);
    for (int64_t i = 0; i < Count(*ctx.Input<Tensor>("Like")); ++i) mover.Move(&x, result + i, 1);
  }

 private:
  static int64_t Count(const Tensor& tensor) { return tensor.numel(); }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OPERATOR(repeat_first, paddle::operators::RepeatFirstOp, paddle::operators::RepeatFirstMaker);
REGISTER_OP_CPU_KERNEL(repeat_first, paddle::operators::RepeatFirstKernel<float>);
