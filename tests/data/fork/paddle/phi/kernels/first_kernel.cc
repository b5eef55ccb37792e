// It compiled until phi's header gained both functions called GetValue.
#include "paddle/fluid/framework/tensor_util.h"
#include "paddle/phi/core/tensor_utils.h"

namespace phi {
template <typename T, typename Context>
T GetValue(const Context& ctx, const DenseTensor& x) { return x.data<T>()[0]; }

float FirstKernel(const DenseTensor& x) { return GetValue<float>(CPUPlace(), x); }
}  // namespace phi

namespace paddle {
namespace framework {
int FirstIndex(const phi::DenseTensor& x) { return GetValue<int>(&x); }
}  // namespace framework
}  // namespace paddle
