// A backend that is not ported, and shares a functor with those that are.
#include "soft_clip_op.h"

namespace paddle {
namespace operators {

class SoftClipNPUKernel : public framework::OpKernel<float> {
 public:
  void Compute(const framework::ExecutionContext& ctx) const override {
    framework::Tensor values;
    framework::TensorCopySync(*ctx.Input<Tensor>("X"), platform::CPUPlace(), &values);
    const SoftClipFunctor<float> clip{values.data<float>(), nullptr, ctx.Attr<float>("limit"), 1, values.data<float>()};
    for (int64_t i = 0; i < values.numel(); ++i) clip(i);
    framework::TensorCopySync(values, ctx.GetPlace(), ctx.Output<Tensor>("Out"));
  }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OP_KERNEL(soft_clip, NPU, paddle::platform::NPUPlace, paddle::operators::SoftClipNPUKernel);
