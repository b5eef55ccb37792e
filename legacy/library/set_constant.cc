#include "set_constant.h"

#include "paddle/phi/kernels/funcs/math_function.h"

namespace paddle {
namespace operators {
namespace math {

// One definition serves all devices, so only the host's compiler sees it.
#ifndef __CUDACC__
void set_constant(const platform::DeviceContext& dev_ctx,
                  framework::Tensor* tensor, float value) {
  phi::funcs::set_constant(dev_ctx, tensor, value);
}
#endif

}  // namespace math
}  // namespace operators
}  // namespace paddle
