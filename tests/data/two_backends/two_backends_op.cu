#include "two_backends_op.h"

namespace paddle {
namespace operators {

template <>
class BlankKernel<platform::CUDADeviceContext> : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    ctx.Output<Tensor>("Out")->mutable_data<float>({ctx.Attr<int>("undeclared")}, ctx.GetPlace());
  }
};

struct WidensKernel : framework::OpKernel<float> {
  void Compute(const framework::ExecutionContext& ctx) const override { ctx.Output<Tensor>("Out")->mutable_data<double>(ctx.GetPlace()); }
};

}  // namespace operators
}  // namespace paddle

namespace ops = paddle::operators;
REGISTER_OP_CUDA_KERNEL(staged, ops::StagedKernel<paddle::platform::CUDADeviceContext, float>);
REGISTER_OP_CUDA_KERNEL(chosen, ops::ChosenKernel<float>);
REGISTER_OP_CUDA_KERNEL(asks_more, ops::BlankKernel<paddle::platform::CUDADeviceContext>);
REGISTER_OP_CUDA_KERNEL(widens, ops::WidensKernel);
