#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace operators {

template <typename T>
T Limit(const framework::Tensor* x) { return framework::GetValue<T>(x); }  // becomes: phi::GetValue<T>(x)

template <typename T>
T Step(const framework::Tensor* x) { return framework::GetValue<T>(x); }  // stays: other-device

int Uncalled(const framework::Tensor* x) { return framework::GetValue<int>(x); }  // stays: other-device

namespace same {
// Reads one element.
template <typename T>
T GetValue(const framework::Tensor* x) {  // goes
  if (platform::is_cpu_place(x->place())) return x->data<T>()[0];
  framework::Tensor copy;
  framework::TensorCopySync(*x, platform::CPUPlace(), &copy);
  return *copy.data<T>();
}
}  // namespace same

namespace other {
template <typename T>
T GetValue(const phi::DenseTensor* x) {  // same
  return x->data<T>()[1];
}
}  // namespace other

struct HostKernel : framework::OpKernel<float> {
  void Compute(const framework::ExecutionContext& ctx) const override {
    auto* x = ctx.Input<framework::Tensor>("X");
    Limit<float>(x);
    Step<float>(x);
    same::GetValue<float>(x);  // becomes: phi::GetValue<float>(x);
    other::GetValue<float>(x);  // same
  }
};

struct DeviceKernel : framework::OpKernel<float> {
  void Compute(const framework::ExecutionContext& ctx) const override { Step<float>(ctx.Input<framework::Tensor>("X")); }
};

}  // namespace operators
}  // namespace paddle

REGISTER_OP_CPU_KERNEL(reads, paddle::operators::HostKernel);
REGISTER_OP_KERNEL(reads, NPU, paddle::platform::NPUPlace, paddle::operators::DeviceKernel);
