#include <cstdio>

#include "paddle/fluid/framework/op_registry.h"

namespace paddle {
namespace framework {
inline float First(const Tensor& x) { return GetValue<float>(&x); }
}  // namespace framework

namespace operators {
void Run(const phi::DeviceContext& device) {
  framework::Tensor x, ids, copy;
  x.mutable_data<float>({2, 3, 4}, device.GetPlace())[0] = 1.5f;
  ids.mutable_data<unsigned>({2}, device.GetPlace());
  if (platform::is_gpu_place(x.place())) throw platform::errors::InvalidArgument("GPU");
  framework::TensorCopySync(x, platform::CPUPlace(), &copy);
  const framework::DDim matrix = framework::ReshapeToMatrix(copy, 1).dims();
  std::printf("%ld %ld %ld %d %d %g\n", matrix[1], framework::product(matrix),
              framework::flatten_to_1d(matrix)[0], platform::is_cpu_place(x.place()),
              framework::proto::VarType::FP32, framework::First(x));
#ifdef PADDLE_WITH_CUSTOM_DEVICE
  const platform::Place custom{phi::AllocationType::CUSTOM};
#endif
#ifdef PADDLE_WITH_MKLDNN
  const platform::Place vendors;
#endif
}
}  // namespace operators
}  // namespace paddle

int main() { paddle::operators::Run({}); }
