#include "paddle/phi/kernels/funcs/math_function.h"

#include "paddle/phi/core/tensor_utils.h"

namespace phi::funcs {
namespace {

struct HostFill {
  template <typename T>
  void apply() const {
    std::fill_n(tensor->mutable_data<T>(CPUPlace()), tensor->numel(),
                static_cast<T>(value));
  }
  DenseTensor* tensor;
  float value;
};

}  // namespace

void set_constant(const DeviceContext& dev_ctx, DenseTensor* tensor,
                  float value) {
  const Place place =
      tensor->initialized() ? tensor->place() : dev_ctx.GetPlace();
  if (place == CPUPlace())
    return VisitDataType(tensor->dtype(), HostFill{tensor, value});
  DenseTensor on_host;
  on_host.Resize(tensor->dims()).set_layout(tensor->layout());
  VisitDataType(tensor->dtype(), HostFill{&on_host, value});
  Copy(dev_ctx, on_host, place, /*blocking=*/true, tensor);
}

}  // namespace phi::funcs
