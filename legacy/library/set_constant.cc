#include "set_constant.h"

#include <algorithm>

namespace paddle {
namespace operators {
namespace math {

// One definition serves all devices, so only the host's compiler sees it.
#ifndef __CUDACC__
struct FillOnHost {
  template <typename T>
  void apply() const {  // NOLINT(readability-identifier-naming)
    T* first = tensor->mutable_data<T>(platform::CPUPlace());
    std::fill(first, first + tensor->numel(), static_cast<T>(value));
  }
  framework::Tensor* tensor;
  float value;
};

void set_constant(const platform::DeviceContext& /*dev_ctx*/,
                  framework::Tensor* tensor, float value) {
  if (platform::is_cpu_place(tensor->place())) {
    framework::VisitDataType(tensor->type(), FillOnHost{tensor, value});
    return;
  }
  framework::Tensor filled;
  filled.Resize(tensor->dims());
  framework::VisitDataType(tensor->type(), FillOnHost{&filled, value});
  filled.set_layout(tensor->layout());
  const platform::Place place = tensor->place();
  framework::TensorCopySync(filled, place, tensor);
}
#endif

}  // namespace math
}  // namespace operators
}  // namespace paddle
